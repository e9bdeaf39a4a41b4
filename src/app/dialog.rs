//! The dialogs, and the keys and clicks that they take.

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::action::{Action, Context};
use super::menu::{Item, scroll_of, type_into};
use super::picker::{Choice, Picker, Tab};
use super::{App, Chore, Done, Intent, Menu, MenuLayout, Page, Prompt, Reply};
use crate::files::Origin;
use crate::rule::{NAMED_RULES, Rule};
use crate::runner::Edit;

pub(crate) enum Dialog {
    Help { scroll: usize },
    Notes { scroll: usize },
    Picker(Box<Picker>),
    Palette(Menu<Action>),
    Rules { menu: Menu<&'static str>, error: Option<String> },
    Prompt(Box<Prompt>),
}

/// What an event did to a menu.
enum Outcome {
    Nothing,
    Typed,
    Chosen,
    Dismissed,
}

impl App {
    /// The dialog has been taken out of the app, and is put back if it stays open.
    pub(super) fn handle_in_dialog(&mut self, dialog: Dialog, event: &Event) {
        if let Event::Key(key) = event {
            let is_typing = matches!(key.code, KeyCode::Char(_))
                && !key.modifiers.contains(KeyModifiers::CONTROL);
            match self.keymap.action_for((*key).into(), Context::Always) {
                _ if key.code == KeyCode::Esc => return,
                Some(action @ (Action::Quit | Action::Suspend)) if !is_typing => {
                    self.dialog = Some(dialog);
                    return self.perform(action);
                }
                _ => {}
            }
        }
        let kept = match dialog {
            Dialog::Help { scroll } => {
                self.read(scroll, &self.help_page(), event).map(|scroll| Dialog::Help { scroll })
            }
            Dialog::Notes { scroll } => {
                self.read(scroll, &self.notes_page(), event).map(|scroll| Dialog::Notes { scroll })
            }
            Dialog::Picker(picker) => self.handle_in_picker(picker, event).map(Dialog::Picker),
            Dialog::Palette(menu) => self.handle_in_palette(menu, event).map(Dialog::Palette),
            Dialog::Rules { menu, error } => self.handle_in_rules(menu, error, event),
            Dialog::Prompt(prompt) => self.handle_in_prompt(prompt, event).map(Dialog::Prompt),
        };
        // What was chosen may have opened another dialog.
        self.dialog = self.dialog.take().or(kept);
    }

    /// Scrolls a text. Any other key closes it and then does what it says.
    fn read(&mut self, scroll: usize, page: &Page, event: &Event) -> Option<usize> {
        let by = match event {
            Event::Key(key) => match self.keymap.action_for((*key).into(), Context::Always) {
                _ if let Some(by) = scroll_of(*key, page.body().height) => by,
                Some(Action::Move(super::action::Direction::Up)) => -1,
                Some(Action::Move(super::action::Direction::Down)) => 1,
                Some(Action::Move(_)) => 0,
                Some(Action::Help | Action::Notes | Action::Quit | Action::Toggle) | None => {
                    return None;
                }
                Some(_) => {
                    self.handle(event);
                    return None;
                }
            },
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::ScrollUp => -3,
                MouseEventKind::ScrollDown => 3,
                MouseEventKind::Down(_) => return None,
                _ => 0,
            },
            _ => 0,
        };
        Some(scroll.saturating_add_signed(by).min(page.last_scroll()))
    }

    pub(super) fn open_picker(&mut self, tab: Tab) {
        self.dialog = Some(Dialog::Picker(Box::new(Picker::new(tab, self.folder.clone()))));
        self.start_chore(Chore::Survey);
        self.tend_dialog();
    }

    fn handle_in_picker(&mut self, mut picker: Box<Picker>, event: &Event) -> Option<Box<Picker>> {
        let layout = MenuLayout::picker(self.screen);
        let code = event.as_key_event().map(|key| key.code);
        let click =
            event.as_mouse_event().filter(|mouse| matches!(mouse.kind, MouseEventKind::Down(_)));
        let is_on = |area: ratatui::layout::Rect| {
            click.is_some_and(|click| area.contains(Position::new(click.column, click.row)))
        };
        // A click on the preview takes hold of it.
        let places = code == Some(KeyCode::Tab) || is_on(layout.preview);
        let outcome = match (code, click) {
            _ if places => Outcome::Chosen,
            (Some(KeyCode::Left | KeyCode::Right), _) => {
                picker.turn_tab(if code == Some(KeyCode::Left) { -1 } else { 1 });
                Outcome::Nothing
            }
            (_, Some(click)) if is_on(layout.tabs) => {
                let tabs = picker.shown_tabs(layout.tabs.width).into_iter();
                tabs.rev()
                    .filter(|(_, x)| layout.tabs.x + x <= click.column)
                    .take(1)
                    .for_each(|(tab, _)| picker.show_tab(tab));
                Outcome::Nothing
            }
            _ => operate(&mut picker.menu, layout, event),
        };
        let origin = match (outcome, picker.menu.selected().map(|item| item.value.1.clone())) {
            (Outcome::Dismissed, _) => return None,
            (Outcome::Chosen, Some(Choice::Preset(preset))) => Some(Origin::Preset(preset)),
            (Outcome::Chosen, Some(Choice::File(path))) => Some(Origin::File(path)),
            (Outcome::Chosen, Some(Choice::Folder(path))) => {
                self.folder.clone_from(&path);
                picker.enter_folder(path);
                None
            }
            (Outcome::Typed, _) => {
                picker.search();
                None
            }
            _ => None,
        };
        if let Some(origin) = origin {
            self.await_chore(
                Chore::Load(origin, if places { Intent::Place } else { Intent::Open }),
                Reply::Loaded,
            );
            return None;
        }
        if let Some(folder) = picker.missing_folder() {
            self.await_chore(Chore::ListFolder(folder), Reply::Listed);
        }
        Some(picker)
    }

    pub(super) fn stock_picker(&mut self, done: Done) {
        if matches!(done, Done::Listed(..)) {
            self.end_wait(Reply::Listed);
        }
        let Some(Dialog::Picker(picker)) = &mut self.dialog else { return };
        match done {
            Done::Listed(folder, entries) => picker.set_listed(folder, entries),
            Done::Surveyed { kept, library } => picker.set_surveyed(kept, library),
            Done::Previewed(path, pattern) => picker.set_previewed(&path, pattern, self.now),
            _ => {}
        }
    }

    pub(super) fn tend_dialog(&mut self) {
        let Some(Dialog::Picker(picker)) = &mut self.dialog else { return };
        picker.tick(self.now);
        let (preview, folder) = (picker.refresh_preview(self.now), picker.missing_folder());
        preview.into_iter().for_each(|chore| self.start_chore(chore));
        if let Some(folder) = folder.filter(|_| self.wait.is_none()) {
            self.await_chore(Chore::ListFolder(folder), Reply::Listed);
        }
    }

    pub(super) fn open_palette(&mut self) {
        let item = |binding: &super::keymap::Binding| Item {
            label: binding.row.name.replace('-', " "),
            detail: binding.row.description.to_owned(),
            keywords: binding.row.description.to_lowercase(),
            value: binding.row.action,
        };
        self.dialog =
            Some(Dialog::Palette(Menu::new(self.keymap.bindings().iter().map(item).collect())));
    }

    fn handle_in_palette(&mut self, mut menu: Menu<Action>, event: &Event) -> Option<Menu<Action>> {
        match (operate(&mut menu, MenuLayout::plain(self.screen), event), menu.selected()) {
            (Outcome::Dismissed, _) => return None,
            (Outcome::Chosen, Some(item)) => {
                self.perform(item.value);
                return None;
            }
            (Outcome::Typed, _) => {
                let query = menu.field.value().to_owned();
                menu.search(&query, |_| true);
            }
            _ => {}
        }
        Some(menu)
    }

    pub(super) fn open_rules(&mut self) {
        let item = |rule: &crate::rule::NamedRule| Item {
            label: rule.name.to_owned(),
            detail: rule.character.to_owned(),
            keywords: rule.spelling.to_lowercase(),
            value: rule.spelling,
        };
        let mut menu = Menu::new(NAMED_RULES.iter().map(item).collect());
        let current = self.frame.rule.on_grid(None).to_string();
        menu.select_where(|spelling| *spelling == current);
        self.dialog = Some(Dialog::Rules { menu, error: None });
    }

    fn handle_in_rules(
        &mut self,
        mut menu: Menu<&'static str>,
        error: Option<String>,
        event: &Event,
    ) -> Option<Dialog> {
        let outcome = operate(&mut menu, MenuLayout::plain(self.screen), event);
        let typed = menu.field.value().to_owned();
        let error = match outcome {
            Outcome::Dismissed => return None,
            Outcome::Nothing => error,
            Outcome::Typed => {
                // A rule spelled out means itself, and not some longer rule that contains it.
                let spelled = typed
                    .parse::<Rule>()
                    .ok()
                    .filter(|_| typed.contains(|c: char| c.is_ascii_digit()));
                menu.search(&typed, |spelling| {
                    spelled.as_ref().is_none_or(|rule| rule.to_string() == *spelling)
                });
                None
            }
            Outcome::Chosen => {
                let text = menu
                    .selected()
                    .filter(|_| !typed.contains(':'))
                    .map_or(typed.as_str(), |item| item.value);
                match text.parse::<Rule>() {
                    Ok(rule) => {
                        let rule = if text.contains(':') {
                            rule
                        } else {
                            rule.on_grid(self.frame.rule.grid)
                        };
                        self.edit(Edit::SetRule { rule, shift: Default::default() }, false);
                        return None;
                    }
                    Err(error) => Some(error.to_string()),
                }
            }
        };
        Some(Dialog::Rules { menu, error })
    }
}

/// A click selects a row, and a second click on it chooses it.
fn operate<T>(menu: &mut Menu<T>, layout: MenuLayout, event: &Event) -> Outcome {
    let mut scroll = |by: isize| {
        menu.select(menu.position().saturating_add_signed(by));
        Outcome::Nothing
    };
    match event {
        Event::Key(key) if key.code == KeyCode::Enter => Outcome::Chosen,
        Event::Key(key) if let Some(by) = scroll_of(*key, layout.list.height) => scroll(by),
        Event::Mouse(mouse) => match (mouse.kind, Position::new(mouse.column, mouse.row)) {
            (MouseEventKind::ScrollUp, _) => scroll(-1),
            (MouseEventKind::ScrollDown, _) => scroll(1),
            (MouseEventKind::Down(MouseButton::Left), at) if layout.list.contains(at) => {
                let clicked =
                    menu.first_shown(layout.list.height) + usize::from(at.y - layout.list.y);
                let was_selected = clicked == menu.position();
                menu.select(clicked);
                if was_selected { Outcome::Chosen } else { Outcome::Nothing }
            }
            (MouseEventKind::Down(_), at) if !layout.outline.contains(at) => Outcome::Dismissed,
            _ => Outcome::Nothing,
        },
        _ if type_into(&mut menu.field, event) => Outcome::Typed,
        _ => Outcome::Nothing,
    }
}
