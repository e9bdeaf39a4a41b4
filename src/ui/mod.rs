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

use crate::app::{App, Dialog};
use palette::Palette;

pub(crate) fn draw(app: &App, depth: Depth, frame: &mut ratatui::Frame) {
    let (layout, palette) = (app.layout(), &Palette::new(app.colours(), depth));
    let buffer = frame.buffer_mut();
    board::draw(app, palette, layout.board, buffer);
    if app.screensaver.is_some() {
        return;
    }
    if app.panels.explain {
        explain::draw(app, palette, &layout, buffer);
    }
    board::draw_cursor(app, palette, layout.board, buffer);
    if app.panels.labels {
        labels::draw(app, palette, layout.board, buffer);
    }
    census::draw(app, palette, layout.census, buffer);
    timeline::draw(app, palette, &layout, buffer);
    status::draw(app, palette, &layout, buffer);
    let caret = app.dialog.as_ref().and_then(|dialog| match dialog {
        Dialog::Help { scroll } => page::draw("Help", &app.help_page(), *scroll, palette, buffer),
        Dialog::Notes { scroll } => {
            page::draw(&app.documents.current().title, &app.notes_page(), *scroll, palette, buffer)
        }
        Dialog::Picker(open) => picker::draw(open, palette, buffer),
        Dialog::Palette(menu) => menus::draw_palette(app, menu, palette, buffer),
        Dialog::Rules { menu, error } => menus::draw_rules(menu, error.as_deref(), palette, buffer),
        Dialog::Prompt(open) if open.is_implied => None,
        Dialog::Prompt(open) => prompt::draw(open, palette, buffer),
    });
    if let Some(position) = caret {
        frame.set_cursor_position(position);
    }
}
