//! The pattern's notes, and the facts about it.

use ratatui::layout::Rect;

use super::page::{Entry, Page};
use crate::geometry::Rect as Bounds;
use crate::population::Population;
use crate::rule::Rule;
use crate::text::{brief, shown};
use crate::tui::runner::Frame;
use crate::tui::state::documents::Documents;
use crate::tui::state::wrap::wrap;

pub(crate) fn page(documents: &Documents, frame: &Frame, screen: Rect) -> Page {
    const MAX_LINES: usize = 2000;
    let notes = documents.notes();
    let width = screen.width.min(84);
    let mut entries: Vec<Entry> =
        notes.author().map(|author| Entry::Text(author.to_owned())).into_iter().collect();
    let mut facts = facts(&frame.rule, frame.generation, frame.population, frame.bounds);
    facts.extend(documents.file().map(|file| ("File", shown(&file.path))));
    entries.extend(facts.into_iter().map(|(label, value)| Entry::Pair(label.to_owned(), value)));
    let prose: Vec<String> = notes.prose().take(MAX_LINES).collect();
    entries.extend((!prose.is_empty()).then_some(Entry::Blank));
    let lines = prose.iter().flat_map(|comment| wrap(comment, width.saturating_sub(4)));
    entries.extend(lines.take(MAX_LINES).map(|line| Entry::Text(line.into_owned())));
    Page::new(screen, width, Vec::new(), vec![entries])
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
