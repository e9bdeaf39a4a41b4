//! LifeViewer's commands, which forum posts have in their comments between `[[` and `]]`.
//!
//! Only the opening view, the pace and the labels are taken. All else is passed over.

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

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Script {
    /// The middle of the view.
    pub centre: Option<Point>,
    pub pixels_a_cell: Option<f64>,
    /// Generations a step, and steps a second.
    pub step: Option<u128>,
    pub rate: Option<u128>,
    pub labels: Vec<Label>,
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
    /// The comments that are meant to be read.
    pub fn prose(&self) -> impl Iterator<Item = String> {
        let lines = split(self.comments()).zip(self.comments());
        lines
            .filter(|((prose, _), line)| prose == *line || !prose.trim().is_empty())
            .map(|((prose, _), _)| prose)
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
        let words = pattern.notes.commands();
        let extent = pattern.cells.extent().unwrap_or(Rect::square(Point::default(), 1));
        // Labels count from the first cell of the file, and the view from the middle of the pattern.
        let origin = if pattern.layout.loose { Point::default() } else { extent.corner() };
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
                        script
                            .labels
                            .push(Label { cell: origin.offset(x as i128, y as i128), lines });
                    }
                }
                "T" if number(1) == Some(0.0) => {}
                word if LATER_VIEWS.contains(&word) => is_opening = false,
                _ if !is_opening => {}
                "X" => pan[0] = number(1),
                "Y" => pan[1] = number(1),
                // A negative zoom is cells a pixel.
                "ZOOM" | "Z" => {
                    let zoom = number(1).map(|it| if it < 0.0 { -1.0 / it } else { it });
                    script.pixels_a_cell =
                        zoom.filter(|&it| it > 0.0).map(|it| it.clamp(1e-3, 64.0));
                }
                "STEP" => script.step = count,
                "GPS" => script.rate = count.map(|it| it.min(1000)),
                _ => {}
            }
        }
        let [x, y] = pan.map(|it| it.unwrap_or(0.0) as i128);
        script.centre = (pan != [None; 2] || script.pixels_a_cell.is_some())
            .then(|| extent.centre().offset(x, y));
        script
    }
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
            Script { centre, pixels_a_cell: Some(0.25), step: Some(8), rate: Some(20), labels }
        );
        assert_eq!(Vec::from_iter(found.notes.prose()), ["See [[1]]. Nice", ""]);
    }

    #[test]
    fn a_view_at_generation_0_is_the_opening_one() {
        let script = Script::of(&pattern("#C [[ T 0 X 49 ZOOM 16 T 9 X 0 ]]\nx = 1, y = 1\no!"));
        assert_eq!((script.centre, script.pixels_a_cell), (Some(Point::new(49, 0)), Some(16.0)));
    }
}
