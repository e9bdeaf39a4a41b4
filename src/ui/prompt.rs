//! A question with a one-line answer.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;

use super::palette::Palette;
use super::widgets::{self, row};
use crate::app::{Prompt, centred};

pub(super) fn draw(prompt: &Prompt, palette: &Palette, buffer: &mut Buffer) -> Option<Position> {
    let (title, advice) = prompt.wording();
    let completions = prompt.completions.join("  ");
    let (message, style) = match &prompt.error {
        _ if let Some(warning) = prompt.warning => (warning, palette.accent),
        Some(error) => (error.as_str(), palette.bad),
        None if !completions.is_empty() => (completions.as_str(), palette.muted),
        None => (advice, palette.faint),
    };
    let keys: &[_] = match () {
        _ if prompt.warning.is_some() => {
            &[("y", "overwrite"), ("n", "another name"), ("esc", "cancel")]
        }
        _ if prompt.wants_path() => &[("enter", "write"), ("tab", "complete"), ("esc", "cancel")],
        _ => &[("enter", "go"), ("esc", "cancel")],
    };
    let width = buffer.area.width.min(68);
    let lines = widgets::wrapped(message, style, width.saturating_sub(4));
    let outline = centred(buffer.area, width, 3 + lines.len().min(6) as u16);
    let inside = outline.inner(Margin::new(2, 1));
    widgets::dialog(title, keys, palette, outline, buffer);
    widgets::lines(lines, Rect { y: inside.y + 1, ..inside }.intersection(inside), buffer);
    let style = if prompt.is_suggestion { palette.chosen } else { Style::new() };
    widgets::field(&prompt.field, "", style, palette, row(inside, 0), buffer)
        .filter(|_| prompt.warning.is_none())
}
