//! A show of soups and presets, with nothing else on the screen.

use std::time::{Duration, Instant};

use crossterm::event::Event;

use super::action::{Action, Context};
use super::{App, Mirror};
use crate::files::{Origin, SoupRecipe};
use crate::geometry::Point;
use crate::presets;
use crate::runner::{Motion, Speed};

const SPEED: Speed = Speed::Rate(15);
/// A scene lasts at least this long, and this long after it has settled.
const SHORTEST_SCENE: Duration = Duration::from_secs(15);
const LAST_LOOK: Duration = Duration::from_secs(4);
const LONGEST_PRESET: Duration = Duration::from_secs(60);
const LONGEST_SOUP: Duration = Duration::from_secs(240);

pub(crate) struct Screensaver {
    began: Instant,
    ends: Instant,
    scenes: u64,
}

impl Screensaver {
    pub(super) fn next_tick(&self) -> Instant {
        self.ends
    }
}

impl App {
    pub(super) fn start_screensaver(&mut self, speed: Option<Speed>) {
        self.speed = speed.unwrap_or(SPEED);
        self.screensaver = Some(Screensaver { began: self.now, ends: self.now, scenes: 0 });
        self.next_scene();
    }

    /// Soups and presets take turns, and most soups are mirrored, which is the prettier kind.
    fn next_scene(&mut self) {
        let scenes = self.screensaver.as_ref().map_or(0, |show| show.scenes);
        let is_soup = scenes.is_multiple_of(2);
        let side = 8 + self.random.below(20) as i128;
        let recipe =
            SoupRecipe { width: 2 * side, height: side, density: 0.4, seed: self.random.word() };
        let lively: Vec<_> =
            presets::all().iter().filter(|preset| preset.category() != "still lifes").collect();
        let origin = if is_soup {
            Origin::Soup(recipe)
        } else {
            Origin::Preset(lively[self.random.below(lively.len())])
        };
        let Ok(mut source) = origin.load() else { return };
        if is_soup {
            let (style, cells) = (self.random.below(6), &mut source.reading.pattern.cells);
            let mirror = Mirror {
                across: style > 0,
                down: style > 2,
                centre: Point::default(),
                is_even: false,
            };
            *cells = mirror.apply(cells.clone());
        }
        self.open(source);
        let ends = self.now + if is_soup { LONGEST_SOUP } else { LONGEST_PRESET };
        self.screensaver = Some(Screensaver { began: self.now, ends, scenes: scenes + 1 });
    }

    pub(super) fn tend_screensaver(&mut self) {
        let has_settled = self.wait.is_none() && self.is_at_rest();
        let Some(show) = self.screensaver.as_mut().filter(|_| self.motion != Motion::Paused) else {
            return;
        };
        if has_settled {
            show.ends = show.ends.min((self.now + LAST_LOOK).max(show.began + SHORTEST_SCENE));
        }
        if self.now >= show.ends {
            self.next_scene();
        }
    }

    /// A few keys steer the show. Any other ends it.
    pub(super) fn handle_in_screensaver(&mut self, event: &Event) {
        let Event::Key(key) = event else { return };
        match self.keymap.action_for((*key).into(), Context::Always) {
            Some(Action::Step) => self.next_scene(),
            Some(
                action @ (Action::TogglePause
                | Action::Faster
                | Action::Slower
                | Action::NextTheme
                | Action::Suspend),
            ) => {
                self.perform(action);
            }
            _ => self.perform(Action::Quit),
        }
    }
}
