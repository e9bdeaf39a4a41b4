//! The dialog in which a pattern's name, author and comments are typed.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::styles::Styles;
use super::widgets::{self};
use crate::text::shortened;
use crate::tui::state::{NotesEditor, centred};

const LABELS: [&str; 3] = ["Name", "Author", "Comments"];
const PLACEHOLDERS: [&str; 3] = ["what it is called", "who made it, and when", "anything else"];
const LABEL_WIDTH: u16 = 9;

pub(super) fn draw(editor: &NotesEditor, styles: &Styles, buffer: &mut Buffer) -> Option<Position> {
    let height = editor.lines().len().clamp(6, 30) as u16 + 2;
    let outline = centred(buffer.area, 90, height);
    let keys = [("↑↓", "move"), ("enter", "next line"), ("esc", "done")];
    widgets::dialog("Edit the notes", &keys, styles, outline, buffer);
    let inside = outline.inner(Margin::new(2, 1));
    let first = (editor.row() + 1).saturating_sub(inside.height.into());
    let mut caret = None;
    for ((index, line), row) in editor.lines().iter().enumerate().skip(first).zip(inside.rows()) {
        let from = |column: u16| Rect { x: row.x + column, ..row }.intersection(row);
        Span::styled(LABELS.get(index).copied().unwrap_or_default(), styles.muted)
            .render(row, buffer);
        if index == editor.row() {
            let placeholder = PLACEHOLDERS.get(index).copied().unwrap_or_default();
            let area = from(LABEL_WIDTH);
            caret = widgets::field(editor.field(), placeholder, Style::new(), styles, area, buffer);
        } else {
            let area = from(LABEL_WIDTH + 2);
            Span::raw(shortened(line, area.width.into())).render(area, buffer);
        }
    }
    caret
}
