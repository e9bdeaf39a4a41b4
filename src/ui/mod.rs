//! Draws the app, one file a panel. Drawing only reads.

mod board;
mod census;
mod dots;
mod explain;
mod labels;
mod menus;
mod page;
mod palette;
mod picker;
mod prompt;
mod status;
mod timeline;
mod widgets;

pub(crate) use dots::thumbnail;
pub(crate) use palette::Depth;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use crate::app::{App, Dialog, Layout};
use palette::Palette;

/// Returns where the caret goes, when text is being typed.
pub(crate) fn draw(app: &App, depth: Depth, buffer: &mut Buffer) -> Option<Position> {
    let (layout, palette) = (app.layout(), &Palette::new(app.colours(), depth));
    board::draw(app, palette, layout.board, buffer);
    let caret = app.screensaver.is_none().then(|| draw_chrome(app, palette, &layout, buffer));
    if palette.is_rich {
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
    palette: &Palette,
    layout: &Layout,
    buffer: &mut Buffer,
) -> Option<Position> {
    if app.panels.explain {
        explain::draw(app, palette, layout, buffer);
    }
    board::draw_cursor(app, palette, layout.board, buffer);
    if app.panels.labels {
        labels::draw(app, palette, layout.board, buffer);
    }
    census::draw(app, palette, layout.census, buffer);
    timeline::draw(app, palette, layout, buffer);
    status::draw(app, palette, layout, buffer);
    app.dialog.as_ref().and_then(|dialog| match dialog {
        Dialog::Help { scroll } => page::draw("Help", &app.help_page(), *scroll, palette, buffer),
        Dialog::Notes { scroll } => {
            page::draw(&app.documents.current().title, &app.notes_page(), *scroll, palette, buffer)
        }
        Dialog::Picker(open) => picker::draw(open, palette, buffer),
        Dialog::Palette(menu) => menus::draw_palette(app, menu, palette, buffer),
        Dialog::Rules { menu, error } => menus::draw_rules(menu, error.as_deref(), palette, buffer),
        Dialog::Prompt(open) if open.is_implied => None,
        Dialog::Prompt(open) => prompt::draw(open, palette, buffer),
    })
}
