//! Draws the app, one file a panel. Drawing only reads.
//!
//! All text goes into a buffer. In a text mode the board's picture does too, as glyphs. With pixels
//! it is handed back, and the buffer only marks the characters through which it shows.

mod about;
mod ascii;
mod bearings;
mod board;

mod explain;
mod glyphs;
mod guide;
mod header;
mod inset;
mod lab;
mod labels;
mod menus;
mod nearest;
mod notes_editor;
mod outlines;
mod page;
mod picker;
mod prompt;
mod stage;
mod status;
mod styles;
mod thumbnail;
mod timeline;
mod widgets;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position};
pub(crate) use stage::Stage;
use styles::Styles;
pub(crate) use thumbnail::thumbnail;

use super::abilities::Depth;
use super::state::{App, Dialog};
use crate::render::{Colours, Graphics};

/// What there is to a screen beyond its characters.
pub(crate) struct Drawn {
    /// Where the caret goes, when text is being typed.
    pub caret: Option<Position>,
    /// The picture that the terminal is to show as an image.
    pub image: Option<Stage>,
    /// The colours of that picture.
    pub colours: Colours,
}

pub(crate) fn draw(app: &App, depth: Depth, buffer: &mut Buffer) -> Drawn {
    let mut colours = app.appearance.colours().for_rule(&app.tab().frame.rule);
    let (layout, styles) = (app.layout(), &Styles::new(colours, depth));
    let surface = app.appearance.surface();
    // There is one image at a time, and the picker has its own.
    let is_picking = surface.has_pixels() && matches!(app.dialog(), Some(Dialog::Picker(_)));
    let mut stage = (!is_picking).then(|| board::draw(app, styles, &layout, buffer));
    let mut caret = None;
    if app.screensaver.is_none() {
        guide::draw(app, styles, layout.guide, buffer);
        about::draw(app, styles, &layout, buffer);
        timeline::draw(app, styles, &layout, buffer);
        explain::draw_panel(app, styles, layout.explain, buffer);
        header::draw(app, styles, layout.header.inner(Margin::new(1, 0)), buffer);
        status::draw(app, styles, &layout, buffer);
        caret = draw_dialog(app, styles, buffer);
    }
    if let Some(Dialog::Picker(open)) = app.dialog() {
        if let Some(Ok(preview)) = open.preview() {
            colours = app.appearance.colours().for_rule(preview.pattern().rule());
        }
        stage = picker::draw_preview(open, surface, &Styles::new(colours, depth), buffer);
    }
    if surface.graphics == Graphics::Ascii {
        ascii::transliterate(buffer);
    } else if app.appearance.has_small_font() {
        ascii::transliterate_rare_glyphs(buffer);
    }
    Drawn { caret, colours, image: stage.filter(|stage| stage.camera.surface.has_pixels()) }
}

fn draw_dialog(app: &App, styles: &Styles, buffer: &mut Buffer) -> Option<Position> {
    match app.dialog()? {
        Dialog::Help(help) => page::draw_help(help, app.keymap(), styles, buffer),
        Dialog::Notes { scroll } => {
            let (title, notes) = (app.tab().documents.title(), app.notes_page());
            page::draw(title, &[("e", "edit")], &notes, *scroll, styles, buffer);
            None
        }
        Dialog::NotesEditor(editor) => notes_editor::draw(editor, styles, buffer),
        Dialog::Picker(open) => picker::draw(open, styles, buffer),
        Dialog::States(menu) => menus::draw_states(menu, &app.tab().frame.rule, styles, buffer),
        Dialog::Objects(menu) => lab::draw_objects(menu, styles, buffer),
        Dialog::Outcomes(outcomes) => lab::draw_outcomes(outcomes, styles, buffer),
        Dialog::List(list) => lab::draw_choices(list, styles, buffer),
        Dialog::Hunt(hunt) => lab::draw_hunt(hunt, styles, buffer),
        Dialog::Palette(menu) => menus::draw_palette(menu, styles, buffer),
        Dialog::Puzzles(menu) => menus::draw_puzzles(menu, styles, buffer),
        Dialog::Rules(rules) => menus::draw_rules(rules, styles, buffer),
        Dialog::Prompt(open) => prompt::draw_prompt(open, styles, buffer),
        Dialog::Words(open) => prompt::draw_words(open, styles, buffer),
        Dialog::Save(open) if open.is_hidden() => None,
        Dialog::Save(open) => prompt::draw_save(open, styles, buffer),
    }
}
