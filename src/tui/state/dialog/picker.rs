//! The pattern picker: presets, the user's folders, kept boards, and a file browser.

use std::path::{Path, PathBuf, is_separator};
use std::time::Instant;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseEventKind};
use ratatui::layout::Position;

use super::context::DialogContext;
use super::menu::{Menu, MenuEvent};
use super::preview::Preview;
use super::response::{Choice, Response};
use super::shelves::{self, PickerItem, Shelf};
use crate::files::{Origin, expand_home};
use crate::pattern::{Pattern, Soup};
use crate::presets::{self, Preset};
use crate::store::Listed;
use crate::tui::jobs::tasks::{self, PastBoards, TaskResult};
use crate::tui::jobs::{Answer, Ticket};
use crate::tui::state::cycle::cycled;
use crate::tui::state::menu_layout::MenuLayout;
use crate::tui::state::outbox::Outbox;

pub(crate) enum Deletion {
    /// Waiting for `y` to confirm deleting this file.
    Proposed(PathBuf),
    Refused(String),
}

/// What the picker was opened for, which decides what it shows first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Presets,
    Drawings,
    Files,
}

pub(crate) struct Picker {
    purpose: Purpose,
    /// The folder that the browser started in. Only there are the past boards listed with its files.
    first_folder: PathBuf,
    soup: Soup,
    menu: Menu<(Shelf, PickerItem)>,
    order: Vec<Shelf>,
    shelf: Shelf,
    /// The folder that the file browser is in.
    folder: PathBuf,
    /// The folder that was last asked for, which a typed path may make another, and its entries.
    listed: (PathBuf, Vec<Listed>),
    past: PastBoards,
    library: Vec<Listed>,
    previewed: Option<PickerItem>,
    /// `None` while a file loads, and an error if it cannot be read.
    preview: Option<TaskResult<Preview>>,
    listing: Option<Ticket<Vec<Listed>>>,
    listing_past: Option<Ticket<PastBoards>>,
    listing_library: Option<Ticket<Vec<Listed>>>,
    previewing: Option<Ticket<TaskResult<Pattern>>>,
    deleting: Option<Ticket<TaskResult<()>>>,
    /// What the last key has asked or found about deleting the selected kept board.
    deletion: Option<Deletion>,
}

impl Picker {
    pub fn new(purpose: Purpose, folder: PathBuf, soup: Soup, outbox: &mut Outbox) -> Self {
        let shelf = if purpose == Purpose::Presets { Shelf::Start } else { Shelf::Yours };
        let mut picker = Self {
            purpose,
            first_folder: folder.clone(),
            soup,
            menu: Menu::new(Vec::new()),
            order: Vec::new(),
            shelf,
            folder,
            listed: Default::default(),
            past: PastBoards::default(),
            library: Vec::new(),
            previewed: None,
            preview: None,
            listing: None,
            listing_past: Some(outbox.ask(tasks::past_boards())),
            listing_library: Some(outbox.ask(tasks::library())),
            previewing: None,
            deleting: None,
            deletion: None,
        };
        picker.refill_menu();
        picker.ask_for_what_is_missing(outbox);
        picker
    }

    pub fn menu(&self) -> &Menu<(Shelf, PickerItem)> {
        &self.menu
    }

    pub fn shelf(&self) -> Shelf {
        self.shelf
    }

    pub fn last_shelf(&self) -> Option<Shelf> {
        self.order.last().copied()
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn preview(&self) -> Option<&TaskResult<Preview>> {
        self.preview.as_ref()
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.listing.is_some() || self.listing_past.is_some() || self.deleting.is_some()
    }

    pub fn has_kept_board_selected(&self) -> bool {
        matches!(self.selected(), Some(PickerItem::Kept(_)))
    }

    pub fn deletion(&self) -> Option<&Deletion> {
        self.deletion.as_ref()
    }

    pub(super) fn handle(
        &mut self,
        event: &Event,
        context: DialogContext,
        outbox: &mut Outbox,
    ) -> Response {
        let (layout, code) =
            (MenuLayout::picker(context.screen), event.as_key_event().map(|key| key.code));
        let deletion = self.deletion.take();
        let click = event.as_mouse_event().filter(|it| matches!(it.kind, MouseEventKind::Down(_)));
        let click = click.map(|mouse| Position::new(mouse.column, mouse.row));
        let mut response = Response::Stay;
        match (code, click) {
            (Some(answer), _) if let Some(Deletion::Proposed(path)) = deletion => {
                self.deleting =
                    (answer == KeyCode::Char('y')).then(|| outbox.ask(tasks::delete_kept(path)));
            }
            (Some(KeyCode::Left), _) => self.turn_shelf(-1),
            (Some(KeyCode::Right), _) => self.turn_shelf(1),
            _ if event.as_key_event()
                == Some(KeyEvent::new(KeyCode::Char('t'), KeyModifiers::CONTROL)) =>
            {
                response = self.choose(Choice::OpenInNewTab);
            }
            (Some(KeyCode::Tab), _) => response = self.choose(Choice::Place),
            (Some(KeyCode::Delete), _) if self.has_kept_board_selected() => {
                self.propose_deleting(context)
            }
            // A click on the preview takes hold of it.
            (_, Some(at)) if layout.preview.contains(at) => response = self.choose(Choice::Place),
            (_, Some(at)) if layout.shelves.contains(at) => {
                let shelves = self.shown_shelves(layout.shelves.width);
                if let Some(&(shelf, _)) =
                    shelves.iter().rfind(|(_, x)| layout.shelves.x + x <= at.x)
                {
                    self.show_shelf(shelf);
                }
            }
            _ => match self.menu.handle(event, layout) {
                MenuEvent::Chosen => response = self.choose(Choice::Open),
                MenuEvent::Dismissed => response = Response::Close,
                MenuEvent::Typed => self.search(),
                MenuEvent::Other => {}
            },
        }
        self.ask_for_what_is_missing(outbox);
        response
    }

    fn propose_deleting(&mut self, context: DialogContext) {
        let Some(PickerItem::Kept(path)) = self.selected() else { return };
        self.deletion = Some(match (context.is_in_use)(&path) {
            true => Deletion::Refused("That holds unsaved changes of the open board".to_owned()),
            false => Deletion::Proposed(path),
        });
    }

    /// Makes a `choice` of the selected pattern, or enters the selected folder.
    fn choose(&mut self, choice: fn(Origin) -> Choice) -> Response {
        let origin = match self.selected() {
            Some(PickerItem::Preset(slug)) => presets::find(slug).map(Origin::Preset),
            Some(PickerItem::Soup) => Some(Origin::Soup(self.soup.clone())),
            Some(PickerItem::File(path) | PickerItem::Kept(path) | PickerItem::Recent(path)) => {
                Some(Origin::File(path))
            }
            Some(PickerItem::Folder(path)) => {
                self.folder = path;
                self.menu.clear_field();
                self.search();
                None
            }
            None => None,
        };
        origin.map_or(Response::Stay, |origin| Response::Choose(choice(origin)))
    }

    fn selected(&self) -> Option<PickerItem> {
        self.menu.selected().map(|item| item.value.1.clone())
    }

    pub(super) fn receive(&mut self, answer: &mut Answer, outbox: &mut Outbox) {
        if let Some(entries) = answer.claim(&mut self.listing) {
            self.listed.1 = entries;
            self.refill_menu();
        }
        let past = answer.claim(&mut self.listing_past).map(|past| self.past = past);
        let library = answer.claim(&mut self.listing_library).map(|library| self.library = library);
        if past.or(library).is_some() {
            // This comes while the person is choosing, so it must not move the selection.
            let position = self.menu.position();
            self.refill_menu();
            self.menu.select(position);
        }
        match answer.claim(&mut self.deleting) {
            Some(Ok(())) => self.listing_past = Some(outbox.ask(tasks::past_boards())),
            Some(Err(cause)) => self.deletion = Some(Deletion::Refused(cause)),
            None => {}
        }
        if let Some(pattern) = answer.claim(&mut self.previewing) {
            self.preview = Some(pattern.map(|pattern| Preview::new(pattern, outbox.now())));
        }
        self.ask_for_what_is_missing(outbox);
    }

    /// Asks for the browser's folder and the selection's preview, where those have changed.
    fn ask_for_what_is_missing(&mut self, outbox: &mut Outbox) {
        let (folder, _) = self.split_query();
        if self.shelf == Shelf::Yours && folder != self.listed.0 {
            self.listing = Some(outbox.ask(tasks::list_folder(folder.clone())));
            self.listed.0 = folder;
        }
        if self.previewed == self.selected() {
            return;
        }
        (self.previewed, self.preview, self.previewing) = (self.selected(), None, None);
        match &self.previewed {
            Some(PickerItem::Preset(slug)) => {
                let preview = |preset: &Preset| Ok(Preview::new(preset.pattern(), outbox.now()));
                self.preview = presets::find(slug).map(preview);
            }
            Some(PickerItem::Soup) => {
                self.preview = self.soup.pattern().ok().map(|it| Ok(Preview::new(it, outbox.now())))
            }
            Some(PickerItem::File(path) | PickerItem::Kept(path) | PickerItem::Recent(path)) => {
                self.previewing = Some(outbox.ask(tasks::preview(path.clone())));
            }
            _ => {}
        }
    }

    fn refill_menu(&mut self) {
        let above = self.listed.0.parent().map(|path| Listed {
            path: path.to_owned(),
            label: "..".into(),
            is_folder: true,
        });
        let mut items = shelves::collections(&self.past.recent, &self.library);
        self.order = items.iter().map(|item| item.value.0).collect();
        self.order.dedup();
        self.order.splice(1..1, [Shelf::Yours, Shelf::All]);

        let is_at_home = self.listed.0 == self.first_folder || self.listed.0.as_os_str().is_empty();
        let past = shelves::past_items(&self.past).filter(|_| is_at_home);
        let files = self.listed.1.iter().chain(&above).map(shelves::browsed_item);
        match self.purpose {
            Purpose::Files => items.extend(files.chain(past)),
            _ => items.extend(past.chain(files)),
        }
        self.menu.set_items(items);
        self.search();
    }

    /// In the browser, a query may start with a path. Returns that folder and the rest.
    fn split_query(&self) -> (PathBuf, &str) {
        let query = self.menu.field().value();
        match query.rfind(is_separator).filter(|_| self.shelf == Shelf::Yours) {
            Some(at) => (self.folder.join(expand_home(&query[..=at])), &query[at + 1..]),
            None => (self.folder.clone(), query),
        }
    }

    fn search(&mut self) {
        if self.menu.field().value().starts_with(['/', '~', '.']) {
            self.shelf = Shelf::Yours;
        } else if self.shelf == Shelf::Start && !self.menu.field().value().is_empty() {
            self.shelf = Shelf::All;
        }
        let (shelf, query) = (self.shelf, self.split_query().1.to_owned());
        self.menu.search(&query, |item| shelf.shows(item));
    }

    fn turn_shelf(&mut self, by: isize) {
        self.show_shelf(cycled(&self.order, self.shelf, by));
    }

    fn show_shelf(&mut self, shelf: Shelf) {
        if self.shelf == Shelf::Yours || shelf == Shelf::Start {
            self.menu.clear_field();
        }
        self.shelf = shelf;
        self.search();
    }

    pub(super) fn next_tick(&self) -> Option<Instant> {
        // Kept boards and pictures do not run, so that they are easy to recognise.
        let preview = self.preview.as_ref()?.as_ref().ok()?;
        preview
            .next_tick()
            .filter(|_| !self.has_kept_board_selected() && !preview.pattern().layout.is_artwork)
    }

    pub(super) fn tick(&mut self, now: Instant) {
        if self.next_tick().is_some()
            && let Some(Ok(preview)) = &mut self.preview
        {
            preview.tick(now);
        }
    }

    /// The shelves that fit in `width`, around the current one, each with the column it starts at.
    pub fn shown_shelves(&self, width: u16) -> Vec<(Shelf, u16)> {
        let span = |shelf: &Shelf| shelf.title().len() as u16 + 2;
        let current = self.order.iter().position(|&shelf| shelf == self.shelf).unwrap_or(0);
        let last = (current + 1).min(self.order.len() - 1);
        let fits = |first: &usize| self.order[*first..=last].iter().map(span).sum::<u16>() < width;
        let first = (0..current).find(fits).unwrap_or(current);
        let placed = self.order[first..]
            .iter()
            .scan(0, |x, shelf| Some((*shelf, std::mem::replace(x, *x + span(shelf)))));
        placed.take_while(|(shelf, x)| x + span(shelf) < width).collect()
    }
}
