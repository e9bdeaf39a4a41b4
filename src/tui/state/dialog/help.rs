//! The help: the few keys that matter most, and behind them all the rest, which can be searched.

use crossterm::event::{Event, KeyCode};
use ratatui::layout::Rect;
use tui_input::Input;

use super::menu::starts_words;
use super::page::{Entry, Page};
use super::response::Response;
use super::typing::type_into;
use crate::render::Paint;
use crate::tui::state::keys::Action::{self, *};
use crate::tui::state::keys::{Binding, GROUPS, Keymap};

pub(crate) const HELP_COLUMN_WIDTH: u16 = 38;

const LIFE_IN_BRIEF: &str = "In Conway's Life, every cell looks at the eight around it. A live one \
    survives with 2 or 3 live neighbours, and an empty one is born with 3.";

const WATCHING: &[(&[Action], &str)] = &[
    (&[TogglePause], "Run or pause"),
    (&[Step, StepBack], "One generation on, back"),
    (&[Faster, Slower], "Faster, slower"),
    (&[ZoomIn, ZoomOut, Fit], "Zoom in, out, to fit"),
    (&[Patterns, NewSoup], "A pattern, a random soup"),
    (&[Explain], "Why cells live and die"),
    (&[Labels], "What is this?"),
];

const DRAWING: &[(&[Action], &str)] = &[
    (&[Toggle], "Draw or erase a cell"),
    (&[Words], "Write your name"),
    (&[Undo, Clear], "Undo, clear the board"),
    (&[Save], "Save"),
    (&[Export], "Make a GIF"),
    (&[Quit], "Quit; drawings are kept"),
];

const COLOURS: [(Paint, &str); 3] = [
    (Paint::live(Paint::AGES - 1), "Just born"),
    (Paint::live(0), "Alive for a while"),
    (Paint::trail(Paint::TRAIL_AGES - 1), "Just died"),
];

const STATUS: [(&str, &str); 2] =
    [("gen", "Generations so far"), ("pop", "How many cells are alive")];

const MOUSE: [(&str, &str); 4] = [
    ("click, drag", "Draw or erase"),
    ("wheel", "Zoom"),
    ("right-drag", "Pan the view"),
    ("alt-drag", "Select"),
];

type Section = (&'static str, Vec<Entry>);

fn pair((keys, meaning): (impl Into<String>, &str)) -> Entry {
    Entry::Pair(keys.into(), meaning.to_owned())
}

#[derive(Default)]
pub(crate) struct HelpDialog {
    /// The search field of the full list. There is none on the first page.
    search: Option<Input>,
    scroll: usize,
}

impl HelpDialog {
    pub fn search(&self) -> Option<&Input> {
        self.search.as_ref()
    }

    pub fn scroll(&self) -> usize {
        self.scroll
    }

    pub fn page(&self, keymap: &Keymap, screen: Rect) -> Page {
        let most = if self.search.is_some() { 4 } else { 2 };
        let count = (screen.width.saturating_sub(3) / HELP_COLUMN_WIDTH).clamp(1, most);
        let width = count * HELP_COLUMN_WIDTH + 4;
        let Some(search) = &self.search else {
            let lead = textwrap::wrap(LIFE_IN_BRIEF, usize::from(width - 4));
            let lead = lead.into_iter().map(String::from).chain([String::new()]).collect();
            return Page::new(screen, width, lead, in_columns(essentials(keymap), count));
        };
        // The outline is that of the whole list, so that the field stays put while it narrows.
        let whole = in_columns(all_keys(keymap, ""), count);
        let page = Page::new(screen, width, vec![String::new(); 2], whole);
        Page { columns: in_columns(all_keys(keymap, search.value()), count), ..page }
    }

    pub(super) fn handle(&mut self, event: &Event, keymap: &Keymap, screen: Rect) -> Response {
        let code = event.as_key_event().map(|key| key.code);
        match (&mut self.search, code) {
            (None, Some(KeyCode::Tab | KeyCode::Char('/'))) => {
                *self = Self { search: Some(Input::default()), scroll: 0 };
            }
            (Some(_), Some(KeyCode::Tab)) => *self = Self::default(),
            (Some(field), _) if is_typing(event) => {
                type_into(field, event);
                self.scroll = 0;
            }
            _ => return self.page(keymap, screen).handle(&mut self.scroll, event, keymap),
        }
        Response::Stay
    }
}

fn is_typing(event: &Event) -> bool {
    use KeyCode::{Backspace, Char, Delete, Left, Right};
    let code = event.as_key_event().map(|key| key.code);
    event.is_paste() || matches!(code, Some(Char(_) | Backspace | Delete | Left | Right))
}

fn essentials(keymap: &Keymap) -> Vec<Section> {
    let line = |&(actions, meaning): &(&[Action], &'static str)| {
        let keys: Vec<String> = actions.iter().map(|&action| keymap.key_for(action)).collect();
        pair((keys.join(" "), meaning))
    };
    let arrows = pair((keymap.arrows(), "Move the cursor"));
    let more = [Tour, Puzzles, Palette].map(|action| keymap.way_to_with_palette(action));
    let meanings = ["A two-minute lesson", "Things to make", "Find any action"];
    vec![
        ("Watch", WATCHING.iter().map(line).collect()),
        ("Draw", [arrows].into_iter().chain(DRAWING.iter().map(line)).collect()),
        ("Colours", COLOURS.map(|(paint, meaning)| Entry::Colour(paint, meaning)).into()),
        ("Mouse", MOUSE[..2].iter().copied().map(pair).collect()),
        ("Find more", more.into_iter().zip(meanings).map(pair).collect()),
        ("Under the board", STATUS.map(pair).into()),
    ]
}

/// The lines that `query` finds, by their words or by being one of their keys. An action with no key is
/// listed only when it is searched for.
fn all_keys(keymap: &Keymap, query: &str) -> Vec<Section> {
    let (key, words) = (query.trim(), query.to_lowercase());
    let is_found = |binding: &Binding| {
        if key.is_empty() {
            return !binding.keys.is_empty();
        }
        let text =
            format!("{},{},{}", binding.keywords(), binding.row.help_line, binding.group.title);
        let is_its_key = binding.keys.iter().any(|chord| chord.to_string() == key);
        // One character is far more likely to be a key than the start of a word.
        is_its_key || (key.chars().count() != 1 && starts_words(&text.to_lowercase(), &words))
    };
    let section = |title| {
        (
            title,
            keymap
                .help(|it| it.group.title == title && is_found(it))
                .into_iter()
                .map(pair)
                .collect(),
        )
    };
    let mut sections: Vec<Section> = GROUPS.iter().map(|group| section(group.title)).collect();
    let gestures = MOUSE.iter().filter(|(how, what)| {
        key.len() != 1 && starts_words(&format!("mouse,click,{how},{what}").to_lowercase(), &words)
    });
    sections.insert(4, ("Mouse", gestures.copied().map(pair).collect()));
    sections.retain(|(_, lines)| !lines.is_empty());
    sections
}

/// Each section goes under the shortest column, so the first ones are all at the top.
fn in_columns(sections: Vec<Section>, count: u16) -> Vec<Vec<Entry>> {
    let mut columns = vec![Vec::new(); count.into()];
    for (title, lines) in sections {
        let Some(column) = columns.iter_mut().min_by_key(|column| column.len()) else { break };
        column.extend((!column.is_empty()).then_some(Entry::Blank));
        column.push(Entry::Heading(title.to_owned()));
        column.extend(lines);
    }
    columns
}
