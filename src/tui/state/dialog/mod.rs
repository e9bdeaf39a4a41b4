//! The dialogs, one file each. A dialog takes events and answers, and ends in a [`Choice`].

mod context;
mod help;
mod hunt;
mod list;
mod menu;
mod notes;
mod notes_editor;
mod outcomes;
mod page;
mod palette;
mod picker;
mod preview;
mod prompt;
mod puzzles;
mod response;
mod rules;
mod save;
mod selectors;
mod shelves;
mod states;
mod switches;
mod typing;
mod words;

use std::time::Instant;

pub(crate) use context::DialogContext;
use crossterm::event::{Event, KeyCode};
pub(crate) use help::{HELP_COLUMN_WIDTH, HelpDialog};
pub(crate) use hunt::Hunt;
pub(crate) use list::List;
pub(super) use list::{Pick, Wanted};
pub(crate) use menu::{Menu, MenuItem};
pub(crate) use notes::facts;
pub(super) use notes::page as notes_page;
pub(crate) use notes_editor::NotesEditor;
pub(crate) use outcomes::Outcomes;
pub(crate) use page::{Entry, Page};
pub(super) use palette::PaletteSituation;
pub(super) use picker::Purpose;
pub(crate) use picker::{Deletion, Picker};
pub(crate) use prompt::Prompt;
pub(super) use prompt::Question;
pub(super) use response::{Choice, Export, Response, Saving};
pub(crate) use rules::RuleChooser;
pub(crate) use save::SaveDialog;
pub(crate) use selectors::Selectors;
pub(crate) use shelves::{PickerItem, Shelf};
pub(crate) use switches::{Setting, Switch, Switches};
pub(crate) use words::WordsField;

use super::guide::Guide;
use super::keys::{Action, Keymap};
use super::menu_layout::MenuLayout;
use super::outbox::Outbox;
use crate::analysis::Tally;
use crate::rule::Rule;
use crate::text::brief;
use crate::tui::jobs::Answer;

pub(crate) enum Dialog {
    Help(HelpDialog),
    Notes {
        scroll: usize,
    },
    NotesEditor(NotesEditor),
    Picker(Box<Picker>),
    Palette(Menu<Action>),
    Puzzles(Menu<usize>),
    States(Menu<u8>),
    /// The census, by apgcode.
    Objects(Menu<String>),
    Outcomes(Box<Outcomes>),
    Hunt(Box<Hunt>),
    List(List),
    Rules(Box<RuleChooser>),
    Prompt(Prompt),
    Save(Box<SaveDialog>),
    Words(WordsField),
}

impl Dialog {
    pub(super) fn palette(keymap: &Keymap, situation: &PaletteSituation) -> Self {
        Self::Palette(palette::menu(keymap, situation))
    }

    pub(super) fn puzzles(guide: &Guide) -> Self {
        Self::Puzzles(puzzles::menu(guide))
    }

    pub(super) fn objects(census: &[Tally]) -> Self {
        let item = |tally: &Tally| MenuItem {
            label: tally.label().to_owned(),
            detail: brief(tally.count),
            keywords: tally.apgcode.clone(),
            value: tally.apgcode.clone(),
        };
        Self::Objects(Menu::new(census.iter().map(item).collect()))
    }

    pub(super) fn states(rule: &Rule, current: u8) -> Self {
        Self::States(states::menu(rule, current))
    }

    pub(super) fn handle(
        &mut self,
        event: &Event,
        context: DialogContext,
        outbox: &mut Outbox,
    ) -> Response {
        let DialogContext { screen, keymap, .. } = context;
        match self {
            Self::Help(help) => help.handle(event, keymap, screen),
            Self::Notes { .. } if event.as_key_event() == Some(KeyCode::Char('e').into()) => {
                Response::Choose(Choice::Action(Action::EditNotes))
            }
            Self::NotesEditor(editor) => editor.handle(event),
            Self::Notes { scroll } => context.notes_page().handle(scroll, event, keymap),
            Self::Picker(picker) => picker.handle(event, context, outbox),
            Self::Palette(menu) => {
                menu.respond(event, MenuLayout::palette(screen), palette::choice)
            }
            Self::Puzzles(menu) => menu.respond(event, MenuLayout::narrow(screen), puzzles::choice),
            Self::States(menu) => menu.respond(
                event,
                MenuLayout::states(screen, context.frame.rule.states()),
                states::choice,
            ),
            Self::Rules(rules) => rules.handle(event, screen, outbox),
            Self::Objects(menu) => {
                menu.respond(event, MenuLayout::objects(screen), |it| Choice::Object(it.clone()))
            }
            Self::Outcomes(outcomes) => outcomes.handle(event, screen),
            Self::Hunt(hunt) => hunt.handle(event, screen, outbox),
            Self::Prompt(prompt) => prompt.handle(event),
            Self::List(list) => list.handle(event, screen),
            Self::Words(words) => words.handle(event),
            Self::Save(save) => save.handle(event, outbox),
        }
    }

    /// What Esc does.
    pub(super) fn escape(&self) -> Response {
        match self {
            Self::NotesEditor(editor) => editor.finish(),
            Self::Words(_) => Response::Choose(Choice::Words(None)),
            _ => Response::Close,
        }
    }

    pub(super) fn receive(&mut self, answer: &mut Answer, outbox: &mut Outbox) -> Response {
        match self {
            Self::Picker(picker) => picker.receive(answer, outbox),
            Self::Outcomes(outcomes) => outcomes.receive(answer, outbox),
            Self::Hunt(hunt) => hunt.receive(answer, outbox),
            Self::Rules(rules) => return rules.receive(answer),
            Self::Save(save) => return save.receive(answer),
            _ => {}
        }
        Response::Stay
    }

    /// Whether keys have to wait for an answer that the dialog has asked for.
    pub(super) fn is_waiting(&self) -> bool {
        match self {
            Self::Picker(picker) => picker.is_waiting(),
            Self::Rules(rules) => rules.is_waiting(),
            Self::Save(save) => save.is_waiting(),
            _ => false,
        }
    }

    pub(super) fn next_tick(&self) -> Option<Instant> {
        if let Self::Picker(picker) = self { picker.next_tick() } else { None }
    }

    pub(super) fn tick(&mut self, now: Instant) {
        if let Self::Picker(picker) = self {
            picker.tick(now);
        }
    }
}
