//! The dialogs that ask for one line of text.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::styles::Styles;
use super::widgets::{self, row};
use crate::tui::state::{Prompt, SaveDialog, Selectors, WordsField, centred};

pub(super) fn draw_prompt(
    prompt: &Prompt,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Position> {
    let (title, advice) = prompt.wording();
    let message = prompt.error().map_or((advice, styles.faint), |error| (error, styles.bad));
    let field = draw_box(title, message, 0, &[("enter", "go"), ("esc", "cancel")], styles, buffer);
    widgets::field(prompt.field(), "", Style::new(), styles, field, buffer)
}

/// It stands at the foot of the screen, so that the words can be seen on the board.
pub(super) fn draw_words(
    words: &WordsField,
    styles: &Styles,
    buffer: &mut Buffer,
) -> Option<Position> {
    let outline = Rect { y: buffer.area.bottom().saturating_sub(5), height: 3, ..buffer.area }
        .intersection(buffer.area);
    let keys = [("enter", "done"), ("esc", "cancel")];
    widgets::dialog(words.error().unwrap_or("Write on the board"), &keys, styles, outline, buffer);
    let style = if words.error().is_some() { styles.bad } else { Style::new() };
    widgets::field(
        words.field(),
        "your name, or anything",
        style,
        styles,
        outline.inner(Margin::new(2, 1)),
        buffer,
    )
}

/// Each row shows all of its choices, with the chosen one marked.
fn draw_selectors(selectors: &Selectors, styles: &Styles, area: Rect, buffer: &mut Buffer) {
    let lines = selectors.rows().iter().enumerate().map(|(index, selector)| {
        let has_focus = selectors.focus() == Some(index);
        let label = format!("{} {:<7}", if has_focus { '›' } else { ' ' }, selector.label);
        let choices = selector.choices.iter().enumerate().map(|(index, choice)| {
            match index == selector.chosen {
                true => Span::styled(
                    format!(" [{choice}]"),
                    if has_focus { styles.accent } else { Style::new() },
                ),
                false => Span::styled(format!("  {choice} "), styles.faint),
            }
        });
        Line::from_iter([Span::styled(label, styles.muted)].into_iter().chain(choices))
    });
    widgets::lines(lines, area, buffer);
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
    let (selectors, cancel) = (save.selectors(), ("esc", "cancel"));
    let rows = selectors.rows().len() as u16;
    let keys: &[_] = match save.warning() {
        Some(_) => &[("y", "overwrite"), ("n", "another name"), cancel],
        None if selectors.focus().is_some() => {
            &[("enter", "write"), ("←→", "choose"), ("↑↓", "other rows"), cancel]
        }
        None if rows > 0 => &[("enter", "write"), ("↓", "choices"), ("tab", "complete"), cancel],
        None => &[("enter", "write"), ("tab", "complete"), cancel],
    };
    let field = draw_box(title, message, rows, keys, styles, buffer);
    draw_selectors(
        selectors,
        styles,
        Rect { y: field.y + 1, height: rows, ..field }.intersection(buffer.area),
        buffer,
    );
    let style = if save.is_suggestion() { styles.chosen } else { Style::new() };
    widgets::field(save.field(), "", style, styles, field, buffer)
        .filter(|_| save.warning().is_none() && selectors.focus().is_none())
}

/// Draws all but the text field and so many `rows` under it, and returns the field's row.
fn draw_box(
    title: &str,
    (message, style): (&str, Style),
    rows: u16,
    keys: &[(&str, &str)],
    styles: &Styles,
    buffer: &mut Buffer,
) -> Rect {
    let width = buffer.area.width.min(68);
    let lines = widgets::wrapped(message, style, width.saturating_sub(4));
    let outline = centred(buffer.area, width, 3 + rows + lines.len().min(6) as u16);
    let inside = outline.inner(Margin::new(2, 1));
    widgets::dialog(title, keys, styles, outline, buffer);
    widgets::lines(lines, Rect { y: inside.y + 1 + rows, ..inside }.intersection(inside), buffer);
    row(inside, 0)
}
