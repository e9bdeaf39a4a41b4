//! The contents of the two dialogs that scroll: the help, and the pattern's notes.

use ratatui::layout::{Margin, Rect};

use super::action::GROUPS;
use super::{App, centred};
use crate::count::brief;
use crate::files::shown;
use crate::geometry::Rect as Bounds;
use crate::population::Population;
use crate::rule::Rule;

pub(crate) const HELP_COLUMN_WIDTH: u16 = 37;

const MOUSE: [(&str, &str); 4] = [
    ("drag", "Draw or erase"),
    ("right-drag", "Pan the view"),
    ("alt-drag", "Select"),
    ("wheel", "Zoom"),
];

const LIFE_IN_BRIEF: &str =
    "A cell lives on with 2 or 3 live neighbours. An empty one is born with 3.";

#[derive(Clone)]
pub(crate) enum Entry {
    Blank,
    Heading(String),
    Text(String),
    /// A key and what it does, or a label and its value.
    Pair(String, String),
}

/// Text in a dialog: a fixed lead, above columns that scroll together.
pub(crate) struct Page {
    pub outline: Rect,
    pub lead: Vec<String>,
    pub columns: Vec<Vec<Entry>>,
}

impl Page {
    fn new(screen: Rect, width: u16, lead: Vec<String>, columns: Vec<Vec<Entry>>) -> Self {
        let rows = columns.iter().map(Vec::len).max().unwrap_or(0) + lead.len() + 2;
        Self { outline: centred(screen, width, rows.min(1000) as u16), lead, columns }
    }

    pub fn body(&self) -> Rect {
        let inside = self.outline.inner(Margin::new(2, 1));
        Rect { y: inside.y + self.lead.len() as u16, ..inside }.intersection(inside)
    }

    pub fn last_scroll(&self) -> usize {
        self.columns
            .iter()
            .map(Vec::len)
            .max()
            .unwrap_or(0)
            .saturating_sub(self.body().height.into())
    }
}

impl App {
    pub fn help_page(&self) -> Page {
        let count = (self.screen.width.saturating_sub(3) / HELP_COLUMN_WIDTH).clamp(1, 4);
        let keys = GROUPS.iter().map(|group| (group.title, self.keymap.help(group)));
        let mut groups: Vec<_> = keys.collect();
        groups.insert(
            4,
            ("Mouse", MOUSE.iter().map(|&(how, what)| (how.to_owned(), what)).collect()),
        );
        // Each group goes under the shortest column, so the first ones are all at the top.
        let mut columns = vec![Vec::new(); count.into()];
        for (title, lines) in groups {
            let Some(column) = columns.iter_mut().min_by_key(|column| column.len()) else { break };
            column.extend((!column.is_empty()).then_some(Entry::Blank));
            column.push(Entry::Heading(title.to_owned()));
            column.extend(lines.into_iter().map(|(keys, what)| Entry::Pair(keys, what.to_owned())));
        }
        let lead =
            if count > 1 { vec![LIFE_IN_BRIEF.to_owned(), String::new()] } else { Vec::new() };
        Page::new(self.screen, count * HELP_COLUMN_WIDTH + 4, lead, columns)
    }

    pub fn notes_page(&self) -> Page {
        const MAX_LINES: usize = 2000;
        let (document, frame) = (self.documents.current(), &self.frame);
        let width = self.screen.width.min(84);
        let mut entries: Vec<Entry> = document
            .notes
            .author()
            .map(|author| Entry::Text(author.to_owned()))
            .into_iter()
            .collect();
        let mut facts = facts(&frame.rule, frame.generation, frame.population, frame.bounds);
        facts.extend(document.file.as_ref().map(|file| ("File", shown(&file.path))));
        entries
            .extend(facts.into_iter().map(|(label, value)| Entry::Pair(label.to_owned(), value)));
        entries.extend((!document.notes.comments().is_empty()).then_some(Entry::Blank));
        let lines = document.notes.comments().iter().flat_map(|comment| {
            textwrap::wrap(
                &comment[..comment.floor_char_boundary(4000)],
                usize::from(width.saturating_sub(4)).max(1),
            )
        });
        entries.extend(lines.take(MAX_LINES).map(|line| Entry::Text(line.into_owned())));
        Page::new(self.screen, width, Vec::new(), vec![entries])
    }
}

/// What there is to say of any pattern, as labels and values.
pub(crate) fn facts(
    rule: &Rule,
    generation: u128,
    population: Population,
    bounds: Option<Bounds>,
) -> Vec<(&'static str, String)> {
    let name = rule.name().map(|name| format!(" ({name})")).unwrap_or_default();
    let mut facts = vec![("Rule", format!("{rule}{name}")), ("Population", brief(population))];
    facts.extend(bounds.map(|Bounds { left, top, width, height }| {
        ("Size", format!("{} × {}, from {left},{top}", brief(width), brief(height)))
    }));
    facts.extend((generation > 0).then(|| ("Generation", brief(generation))));
    facts
}
