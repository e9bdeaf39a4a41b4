//! The dialogs that ask for one line of text.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;

use super::styles::Styles;
use super::widgets::{self, row};
use crate::tui::state::{Prompt, SaveDialog, centred};

pub(super) fn draw_prompt(
    prompt: &Prompt,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Position> {
    let (title, advice) = prompt.wording();
    let message = prompt.error().map_or((advice, styles.faint), |error| (error, styles.bad));
    let field = draw_box(title, message, &[("enter", "go"), ("esc", "cancel")], styles, buffer);
    widgets::field(prompt.field(), "", Style::new(), styles, field, buffer)
}

pub(super) fn draw_save(
    save: &SaveDialog,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Position> {
    let ((title, advice), completions) = (save.wording(), save.completions().join("  "));
    let message = match (save.warning(), save.error()) {
        (Some(warning), _) => (warning, styles.accent),
        (_, Some(error)) => (error, styles.bad),
        _ if !completions.is_empty() => (completions.as_str(), styles.muted),
        _ => (advice, styles.faint),
    };
    let keys = match save.warning() {
        Some(_) => [("y", "overwrite"), ("n", "another name"), ("esc", "cancel")],
        None => [("enter", "write"), ("tab", "complete"), ("esc", "cancel")],
    };
    let field = draw_box(title, message, &keys, styles, buffer);
    let style = if save.is_suggestion() { styles.chosen } else { Style::new() };
    widgets::field(save.field(), "", style, styles, field, buffer)
        .filter(|_| save.warning().is_none())
}

/// Draws all but the text field, and returns the row for that.
fn draw_box(
    title: &str,
    (message, style): (&str, Style),
    keys: &[(&str, &str)],
    styles: &Styles,
    buffer: &mut Buffer,
) -> Rect {
    let width = buffer.area.width.min(68);
    let lines = widgets::wrapped(message, style, width.saturating_sub(4));
    let outline = centred(buffer.area, width, 3 + lines.len().min(6) as u16);
    let inside = outline.inner(Margin::new(2, 1));
    widgets::dialog(title, keys, styles, outline, buffer);
    widgets::lines(lines, Rect { y: inside.y + 1, ..inside }.intersection(inside), buffer);
    row(inside, 0)
}
