//! The help: every key, in as many columns as fit.

use ratatui::layout::Rect;

use super::page::{Entry, Page};
use crate::tui::state::keys::{GROUPS, Keymap};

pub(crate) const HELP_COLUMN_WIDTH: u16 = 37;

const MOUSE: [(&str, &str); 4] = [
    ("drag", "Draw or erase"),
    ("right-drag", "Pan the view"),
    ("alt-drag", "Select"),
    ("wheel", "Zoom"),
];

const LIFE_IN_BRIEF: &str =
    "A cell lives on with 2 or 3 live neighbours. An empty one is born with 3.";

pub(super) fn page(keymap: &Keymap, screen: Rect) -> Page {
    let count = (screen.width.saturating_sub(3) / HELP_COLUMN_WIDTH).clamp(1, 4);
    let keys = GROUPS.iter().map(|group| (group.title, keymap.help(group)));
    let mut groups: Vec<_> = keys.collect();
    groups.insert(4, ("Mouse", MOUSE.iter().map(|&(how, what)| (how.to_owned(), what)).collect()));
    // Each group goes under the shortest column, so the first ones are all at the top.
    let mut columns = vec![Vec::new(); count.into()];
    for (title, lines) in groups {
        let Some(column) = columns.iter_mut().min_by_key(|column| column.len()) else { break };
        column.extend((!column.is_empty()).then_some(Entry::Blank));
        column.push(Entry::Heading(title.to_owned()));
        column.extend(lines.into_iter().map(|(keys, what)| Entry::Pair(keys, what.to_owned())));
    }
    let lead = if count > 1 { vec![LIFE_IN_BRIEF.to_owned(), String::new()] } else { Vec::new() };
    Page::new(screen, count * HELP_COLUMN_WIDTH + 4, lead, columns)
}
