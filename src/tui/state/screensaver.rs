//! A show of soups and presets, with nothing else on the screen.

use std::time::{Duration, Instant};

use super::keys::Action;
use super::tab::Tab;
use crate::board::Mirror;
use crate::files::{Origin, Source};
use crate::format::ReadOptions;
use crate::geometry::{Point, Rect};
use crate::pattern::{Soup, Symmetry};
use crate::presets;
use crate::random::Random;
use crate::tui::runner::Speed;
use crate::work::Budget;

const STEADY_SCENE: Duration = Duration::from_secs(12);
const LAST_LOOK: Duration = Duration::from_secs(2);
const LONGEST_PRESET: Duration = Duration::from_secs(60);
const LONGEST_SOUP: Duration = Duration::from_secs(240);

pub(crate) struct Screensaver {
    began: Instant,
    ends: Instant,
    scenes: u64,
    random: Random,
}

impl Screensaver {
    pub(super) const SPEED: Speed = Speed::Rate(15);

    /// The actions that steer the show, beside the one that skips a scene.
    pub(super) const ACTIONS: [Action; 6] = [
        Action::TogglePause,
        Action::Faster,
        Action::Slower,
        Action::NextTheme,
        Action::NextGraphics,
        Action::Suspend,
    ];

    pub(super) fn new(seed: u64, now: Instant) -> Self {
        Self { began: now, ends: now, scenes: 0, random: Random::new(seed) }
    }

    /// When the scene ends.
    pub(super) fn next_tick(&self) -> Instant {
        self.ends
    }

    /// Goes on to the next scene when its time has come. A scene that has come to rest ends soon, and
    /// one that always was an oscillator or a ship gets its time.
    pub(super) fn watch(&mut self, tab: &mut Tab) {
        let (now, generation, settling) =
            (tab.outbox.now(), tab.frame.generation, &tab.insight.settling);
        if tab.playback.is_paused() || !tab.is_frame_current() {
            return;
        }
        if settling.is_at_rest(generation) {
            let has_come_to_rest = settling.settled_at(generation).is_some();
            self.ends = self.ends.min(if has_come_to_rest {
                now + LAST_LOOK
            } else {
                self.began + STEADY_SCENE
            });
        }
        if now >= self.ends {
            self.next_scene(tab);
        }
    }

    /// Soups and presets take turns.
    pub(super) fn next_scene(&mut self, tab: &mut Tab) {
        let (is_soup, now) = (self.scenes.is_multiple_of(2), tab.outbox.now());
        let length = if is_soup { LONGEST_SOUP } else { LONGEST_PRESET };
        (self.began, self.ends, self.scenes) = (now, now + length, self.scenes + 1);
        let scene = if is_soup {
            any_soup(tab.soup_window(), &mut self.random)
        } else {
            any_preset(&mut self.random)
        };
        if let Some(source) = scene {
            tab.open(source);
        }
    }
}

/// Most are mirrored, which is the prettier kind. All are large enough to stay busy for minutes.
fn any_soup(window: Rect, random: &mut Random) -> Option<Source> {
    let style = random.below(6);
    let part = |length: i128, is_mirrored: bool| length / if is_mirrored { 2 } else { 1 };
    let width = part(window.width.clamp(110, 400), style > 0);
    let height = part(window.height.clamp(64, 240), style > 2);
    let recipe =
        Soup { width, height, density: 0.36, seed: random.word(), symmetry: Symmetry::NONE };
    let mut source = Origin::Soup(recipe).load(&ReadOptions::default()).ok()?;
    let mirror =
        Mirror { across: style > 0, down: style > 2, centre: Point::default(), is_even: false };
    let cells = &mut source.reading.pattern.cells;
    *cells = Budget::unlimited(|budget| mirror.apply(cells, budget));
    Some(source)
}

fn any_preset(random: &mut Random) -> Option<Source> {
    let lively: Vec<_> = presets::all()
        .iter()
        .filter(|preset| !matches!(preset.category(), "still lifes" | "eaters and reflectors"))
        .collect();
    Origin::Preset(lively[random.below(lively.len())]).load(&ReadOptions::default()).ok()
}
