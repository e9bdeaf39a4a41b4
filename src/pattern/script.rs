//! LifeViewer's commands, which forum posts have in their comments between `[[` and `]]`.
//!
//! Only the opening view, the pace, the labels and the bookmarks are taken. All else is passed over.

use super::{Notes, Pattern};
use crate::geometry::{Point, Rect};

const MAX_LABELS: usize = 2000;
const MAX_WORDS: usize = 100_000;
/// These start a later view, so what follows says nothing of the opening one.
const LATER_VIEWS: [&str; 3] = ["T", "PAUSE", "POI"];

/// These put cells on the board, which then lacks them.
const MAKING_CELLS: [&str; 2] = ["PASTE", "RANDOMIZE"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub cell: Point,
    pub lines: Vec<String>,
}

/// A view with a name: a `POI`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bookmark {
    pub name: String,
    pub centre: Point,
    pub pixels_a_cell: Option<f64>,
}

/// What a script's positions count from. It depends on the cells, so a script has to be rewritten
/// when those change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Anchor {
    /// Labels count from the first cell of the file, and views from the middle of the pattern.
    first_cell: Point,
    middle: Point,
}

impl Anchor {
    pub fn of(pattern: &Pattern) -> Self {
        let extent = pattern.cells.extent().unwrap_or(Rect::square(Point::default(), 1));
        Self {
            first_cell: if pattern.layout.loose { Point::default() } else { extent.corner() },
            middle: extent.centre(),
        }
    }

    pub fn translated(self, by: Point) -> Self {
        Self { first_cell: self.first_cell + by, middle: self.middle + by }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Script {
    /// The middle of the view.
    pub centre: Option<Point>,
    pub pixels_a_cell: Option<f64>,
    /// Generations a step, and steps a second.
    pub step: Option<u128>,
    pub rate: Option<u128>,
    pub labels: Vec<Label>,
    pub bookmarks: Vec<Bookmark>,
}

/// Each line of comment as its prose and its commands. A script may run over several lines.
fn split(comments: &[String]) -> impl Iterator<Item = (String, String)> {
    let mut is_in_script = false;
    comments.iter().map(move |line| {
        let (mut prose, mut commands) = (String::new(), String::new());
        for word in line.split_inclusive(' ') {
            match word.trim_end() {
                "[[" => is_in_script = true,
                "]]" if is_in_script => is_in_script = false,
                _ if is_in_script => commands += word,
                _ => prose += word,
            }
        }
        (prose, commands)
    })
}

impl Notes {
    /// A command of the script that would have added cells.
    pub fn command_that_makes_cells(&self) -> Option<&'static str> {
        let commands = self.commands();
        MAKING_CELLS.into_iter().find(|name| commands.iter().any(|word| word == name))
    }

    fn commands(&self) -> Vec<String> {
        let first = self.comments().iter().position(|line| line.contains("[["));
        let lines = split(&self.comments()[first.unwrap_or(self.comments().len())..]);
        words(&Vec::from_iter(lines.map(|(_, commands)| commands)).join(" "))
    }
    /// Adds a label that is shown at about this zoom.
    pub fn add_label(&mut self, cell: Point, pixels_a_cell: f64, text: &str, anchor: Anchor) {
        let Point { x, y } = cell - anchor.first_cell;
        self.add_comment(&format!(
            "[[ LABEL {x} {y} {} \"{}\" ]]",
            zoom_word(pixels_a_cell),
            quotable(text)
        ));
    }

    pub fn add_bookmark(&mut self, centre: Point, pixels_a_cell: f64, name: &str, anchor: Anchor) {
        let Point { x, y } = centre - anchor.middle;
        self.add_comment(&format!(
            "[[ POI X {x} Y {y} ZOOM {} \"{}\" ]]",
            zoom_word(pixels_a_cell),
            quotable(name)
        ));
    }

    /// The same notes, with each position in the script still at its cell when it counts from `new`.
    pub fn anchored(&self, old: Anchor, new: Anchor) -> Self {
        let mut notes = self.clone();
        if old == new || !self.comments().iter().any(|line| line.contains("[[")) {
            return notes;
        }
        let (label, view) = (old.first_cell - new.first_cell, old.middle - new.middle);
        // What to add to the next numbers, the next one last.
        let (mut shifts, mut is_in_script, mut is_in_quotes) = (Vec::new(), false, false);
        notes.rewrite_comments(|line| {
            let rewritten = line.split(' ').map(|word| {
                let is_command = is_in_script && !is_in_quotes;
                is_in_quotes ^= is_in_script && word.matches('"').count() % 2 == 1;
                match word.to_uppercase().as_str() {
                    "[[" | "]]" => (is_in_script, is_in_quotes) = (word == "[[", false),
                    "" => {}
                    "LABEL" if is_command => shifts = vec![label.y, label.x],
                    "X" if is_command => shifts = vec![view.x],
                    "Y" if is_command => shifts = vec![view.y],
                    _ if let Some((shift, number)) = shifts.pop().zip(word.parse::<f64>().ok()) => {
                        return (number + shift as f64).to_string();
                    }
                    _ => {}
                }
                word.to_owned()
            });
            Vec::from_iter(rewritten).join(" ")
        });
        notes
    }

    /// The comments that are meant to be read.
    pub fn prose(&self) -> impl Iterator<Item = String> {
        let lines = split(self.comments()).zip(self.comments());
        lines
            .filter(|((prose, _), line)| prose == *line || !prose.trim().is_empty())
            .map(|((prose, _), _)| prose)
    }
}

/// A zoom as LifeViewer has it: pixels a cell, or if negative, cells a pixel.
fn zoom_word(pixels_a_cell: f64) -> String {
    let zoom = if pixels_a_cell < 1.0 { -1.0 / pixels_a_cell } else { pixels_a_cell };
    ((zoom * 10.0).round() / 10.0).to_string()
}

fn pixels_a_cell(zoom: f64) -> Option<f64> {
    Some(if zoom < 0.0 { -1.0 / zoom } else { zoom })
        .filter(|&it| it > 0.0)
        .map(|it| it.clamp(1e-3, 64.0))
}

/// The bookmark that these words, which follow `POI`, describe.
fn bookmark(words: &[String], number: usize, anchor: Anchor) -> Bookmark {
    let words = words.split(|word| word == "POI" || word == "LABEL").next().unwrap_or_default();
    let value = |keys: &[&str]| {
        words.windows(2).find(|pair| keys.contains(&pair[0].as_str()))?[1]
            .parse()
            .ok()
            .filter(|it: &f64| it.abs() < 1e15)
    };
    let [x, y] = [["X"], ["Y"]].map(|key| value(&key).unwrap_or(0.0) as i128);
    let name = words
        .iter()
        .find_map(|word| word.strip_prefix('"'))
        .map_or_else(|| format!("Place {number}"), |text| text.replace("\\n", " "));
    Bookmark {
        name,
        centre: anchor.middle.offset(x, y),
        pixels_a_cell: value(&["ZOOM", "Z"]).and_then(pixels_a_cell),
    }
}

/// Words, of which one in quotes keeps its spaces and its first quote.
fn words(commands: &str) -> Vec<String> {
    let parts = commands.split('"').enumerate().flat_map(|(index, part)| {
        let (plain, quoted) =
            if index % 2 == 0 { (part, None) } else { ("", Some(format!("\"{part}"))) };
        plain.split_whitespace().map(str::to_uppercase).chain(quoted)
    });
    parts.take(MAX_WORDS).collect()
}

impl Script {
    pub fn of(pattern: &Pattern) -> Self {
        Self::of_notes(&pattern.notes, Anchor::of(pattern))
    }

    pub fn of_notes(notes: &Notes, anchor: Anchor) -> Self {
        let words = notes.commands();
        let (mut script, mut pan, mut is_opening) = (Self::default(), [None; 2], true);
        for (index, word) in words.iter().enumerate() {
            let number = |place: usize| {
                words.get(index + place)?.parse().ok().filter(|it: &f64| it.abs() < 1e15)
            };
            let count = number(1).filter(|&it| it >= 1.0).map(|it| it as u128);
            match word.as_str() {
                "LABEL" if script.labels.len() < MAX_LABELS => {
                    let text = words[index..].iter().take(6).find_map(|it| it.strip_prefix('"'));
                    if let (Some(x), Some(y), Some(text)) = (number(1), number(2), text) {
                        let lines = text.split("\\n").map(str::to_owned).collect();
                        script.labels.push(Label {
                            cell: anchor.first_cell.offset(x as i128, y as i128),
                            lines,
                        });
                    }
                }
                "POI" if script.bookmarks.len() < MAX_LABELS => {
                    is_opening = false;
                    script.bookmarks.push(bookmark(
                        &words[index + 1..],
                        script.bookmarks.len() + 1,
                        anchor,
                    ));
                }
                "T" if number(1) == Some(0.0) => {}
                word if LATER_VIEWS.contains(&word) => is_opening = false,
                _ if !is_opening => {}
                "X" => pan[0] = number(1),
                "Y" => pan[1] = number(1),
                "ZOOM" | "Z" => script.pixels_a_cell = number(1).and_then(pixels_a_cell),
                "STEP" => script.step = count,
                "GPS" => script.rate = count.map(|it| it.min(1000)),
                _ => {}
            }
        }
        let [x, y] = pan.map(|it| it.unwrap_or(0.0) as i128);
        script.centre = (pan != [None; 2] || script.pixels_a_cell.is_some())
            .then(|| anchor.middle.offset(x, y));
        script
    }
}

/// `text` without what would end its quotes or its script.
fn quotable(text: &str) -> String {
    text.replace('"', "'").replace("]]", "] ]").replace("[[", "[ [")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::pattern;

    #[test]
    fn the_opening_view_and_the_labels_are_taken_and_the_prose_is_left() {
        let found = pattern(
            "#C See [[1]]. [[ ZOOM -4 X 10 THEME 3 ]] Nice\n#C\n#C [[ STEP 8\n#C GPS 20 T 50 X 99 ]]\n\
             #C [[ LABEL 2 -3 4 \"An X\\nhere\" LABEL 1 ]]\nx = 5, y = 1\n5o!",
        );
        let labels =
            vec![Label { cell: Point::new(2, -3), lines: vec!["An X".into(), "here".into()] }];
        let centre = Some(Point::new(12, 0));
        assert_eq!(
            Script::of(&found),
            Script {
                bookmarks: Vec::new(),
                centre,
                pixels_a_cell: Some(0.25),
                step: Some(8),
                rate: Some(20),
                labels
            }
        );
        assert_eq!(Vec::from_iter(found.notes.prose()), ["See [[1]]. Nice", ""]);
    }

    #[test]
    fn a_view_at_generation_0_is_the_opening_one() {
        let script = Script::of(&pattern("#C [[ T 0 X 49 ZOOM 16 T 9 X 0 ]]\nx = 1, y = 1\no!"));
        assert_eq!((script.centre, script.pixels_a_cell), (Some(Point::new(49, 0)), Some(16.0)));
    }
}
