//! Draws the app, one file a panel. Drawing only reads.

mod board;
mod census;
mod dots;
mod explain;
mod labels;
mod menus;
mod notes_editor;
mod page;
mod picker;
mod prompt;
mod status;
mod styles;
mod timeline;
mod widgets;

pub(crate) use dots::thumbnail;
pub(crate) use styles::Depth;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use crate::tui::state::{App, Dialog, ScreenLayout};
use styles::Styles;

/// Returns where the caret goes, when text is being typed.
pub(crate) fn draw(app: &App, depth: Depth, buffer: &mut Buffer) -> Option<Position> {
    let (layout, styles) = (app.layout(), &Styles::new(app.colours(), depth));
    board::draw(app, styles, layout.board, buffer);
    let caret = app.screensaver.is_none().then(|| draw_chrome(app, styles, &layout, buffer));
    if styles.is_rich {
        close_seams(buffer);
    }
    caret.flatten()
}

/// Many fonts draw a full block a little short, which rules thin lines through solid shapes.
fn close_seams(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| cell.symbol() == "█") {
        cell.bg = cell.fg;
    }
}

/// Draws all that lies over and around the board.
fn draw_chrome(
    app: &App,
    styles: &Styles,
    layout: &ScreenLayout,
    buffer: &mut Buffer,
) -> Option<Position> {
    if app.panels.explain {
        explain::draw(app, styles, layout, buffer);
    }
    board::draw_cursor(app, styles, layout.board, buffer);
    if app.panels.labels {
        labels::draw(app, styles, layout.board, buffer);
    }
    census::draw(app, styles, layout.census, buffer);
    timeline::draw(app, styles, layout, buffer);
    status::draw(app, styles, layout, buffer);
    match app.dialog()? {
        Dialog::Help { scroll } => {
            page::draw("Help", None, &app.dialog_context().help_page(), *scroll, styles, buffer)
        }
        Dialog::Notes { scroll } => {
            let notes = app.dialog_context().notes_page();
            page::draw(app.documents.title(), Some(("e", "edit")), &notes, *scroll, styles, buffer)
        }
        Dialog::NotesEditor(editor) => notes_editor::draw(editor, styles, buffer),
        Dialog::Picker(open) => picker::draw(open, styles, buffer),
        Dialog::Palette(menu) => menus::draw_palette(app, menu, styles, buffer),
        Dialog::Rules(rules) => menus::draw_rules(rules, styles, buffer),
        Dialog::Prompt(open) => prompt::draw_prompt(open, styles, buffer),
        Dialog::Save(open) if open.is_hidden() => None,
        Dialog::Save(open) => prompt::draw_save(open, styles, buffer),
    }
}
