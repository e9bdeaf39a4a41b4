//! Where each tab's title goes in the header. Drawing and clicking share this.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::tab::Tab;
use super::tab_id::TabId;
use super::tabs::Tabs;
use crate::text::shortened;

const NARROWEST: usize = 7;
const WIDEST: usize = 26;

pub(crate) struct TabLabel {
    pub id: TabId,
    pub text: String,
    pub area: Rect,
    pub is_front: bool,
}

/// The labels, in at most two thirds of the `header`. Where not all fit, those around the front one do.
pub(super) fn labels(tabs: &Tabs, header: Rect) -> Vec<TabLabel> {
    let (count, room) = (tabs.listed().count(), usize::from(header.width) * 2 / 3);
    let shown = if tabs.needs_bar() { count.min(room / NARROWEST) } else { 0 };
    let front = tabs.listed().position(|tab| tab.id == tabs.front().id).unwrap_or(0);
    let (first, mut x) = (front.saturating_sub(shown / 2).min(count - shown), header.x);
    let label = |tab: &Tab| {
        let mark = if tab.documents.has_unsaved_changes() { " *" } else { "" };
        let title = shortened(tab.documents.title(), (room / shown).min(WIDEST) - 2 - mark.len());
        let text = format!(" {title}{mark} ");
        let area = Rect { x, width: Span::raw(&text).width() as u16, ..header };
        x = area.right();
        TabLabel { id: tab.id, text, area, is_front: tab.id == tabs.front().id }
    };
    tabs.listed().skip(first).take(shown).map(label).collect()
}
