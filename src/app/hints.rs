//! The line of hints: the few keys that matter most just now. Each can be clicked.

use super::action::Action::{self, *};
use super::{App, Tool};
use crate::runner::Motion;

pub(crate) struct Hint {
    pub column: u16,
    pub keys: String,
    pub label: &'static str,
    actions: &'static [Action],
}

impl Hint {
    fn width(&self) -> u16 {
        (self.keys.chars().count() + 1 + self.label.len()) as u16
    }
}

type Offer = (&'static [Action], &'static str);

impl App {
    /// Most useful first. The last is always shown.
    fn offers(&self) -> Vec<Offer> {
        let run: Offer =
            (&[TogglePause], if self.motion == Motion::Paused { "run" } else { "pause" });
        let (step, draw, patterns): (Offer, Offer, Offer) =
            ((&[Step], "step"), (&[Toggle], "draw"), (&[Patterns], "patterns"));
        let (cancel, help): (Offer, Offer) = ((&[Cancel], "cancel"), (&[Help], "help"));
        match self.tool {
            _ if self.frame.heading_for.is_some() || self.is_busy() => vec![(&[Cancel], "stop")],
            Tool::Ghost(_) => vec![
                (&[Toggle], "place"),
                (&[RotateRight], "rotate"),
                (&[FlipX, FlipY], "flip"),
                (&[PhaseOn, PhaseBack], "phase"),
                (&[Forecast], "preview"),
                (&[ZoomOut, ZoomIn], "zoom"),
                (&[Stamp], "stamp"),
                (&[ForecastDistance], "how far"),
                cancel,
            ],
            Tool::Selection { .. } => vec![
                (&[Copy], "copy"),
                (&[Cut], "cut"),
                (&[Lift], "move"),
                (&[Delete], "delete"),
                (&[RotateRight], "rotate"),
                (&[FlipX, FlipY], "flip"),
                (&[Crop], "crop"),
                (&[Scatter], "fill"),
                (&[Identify], "identify"),
                (&[Cancel], "done"),
            ],
            Tool::Shape { .. } => {
                vec![(&[Toggle], "finish at the cursor"), (&[Mirror], "mirror"), cancel]
            }
            Tool::Pen { erases: false } => {
                vec![(&[Pen], "pen up"), (&[Eraser], "eraser"), (&[Mirror], "mirror"), run, help]
            }
            Tool::Pen { erases: true } => {
                vec![(&[Eraser], "eraser up"), (&[Pen], "pen"), (&[Undo], "undo"), run, help]
            }
            Tool::Cursor if self.panels.explain => {
                vec![step, (&[StepBack], "back"), draw, run, (&[Explain], "close"), help]
            }
            Tool::Cursor if self.panels.timeline => vec![
                run,
                (&[ScrubBack, ScrubForward], "scrub"),
                (&[StepBack, Step], "step"),
                (&[PlayBackwards], "backwards"),
                (&[Timeline], "close"),
                (&[ToStart, ToLatest], "ends"),
                (&[GoToGeneration], "go to"),
                help,
            ],
            Tool::Cursor if self.motion == Motion::Paused => vec![
                run,
                step,
                draw,
                patterns,
                (&[Clear], "clear"),
                (&[Save], "save"),
                (&[Quit], "quit"),
                (&[StepBack], "back"),
                (&[Select], "select"),
                (&[Undo], "undo"),
                (&[Pen], "pen"),
                (&[Paste], "paste"),
                (&[OpenFile], "open"),
                (&[Timeline], "timeline"),
                help,
            ],
            Tool::Cursor => vec![
                run,
                step,
                draw,
                (&[Faster, Slower], "speed"),
                patterns,
                (&[Quit], "quit"),
                (&[ZoomOut, ZoomIn], "zoom"),
                (&[NewSoup], "soup"),
                (&[Labels], "labels"),
                (&[Explain], "explain"),
                help,
            ],
        }
    }

    /// As many hints as fit, each with its place.
    pub fn hints(&self) -> Vec<Hint> {
        let hint = |(actions, label): Offer| {
            let keys: Vec<String> =
                actions.iter().map(|&action| self.keymap.key_for(action)).collect();
            let keys = keys.join(if actions[0] == Faster { "/" } else { " " });
            (!keys.trim().is_empty()).then_some(Hint { column: 0, keys, label, actions })
        };
        let mut hints: Vec<Hint> = self.offers().into_iter().filter_map(hint).collect();
        let gap = if self.screen.width < 100 { 2 } else { 3 };
        let width = |hints: &[Hint]| hints.iter().map(|hint| hint.width() + gap).sum::<u16>();
        while hints.len() > 1 && width(&hints) > self.screen.width.saturating_add(gap - 2) {
            hints.remove(hints.len() - 2);
        }
        let mut column = 1;
        for hint in &mut hints {
            hint.column = column;
            column += hint.width() + gap;
        }
        hints
    }

    /// Where a hint has two keys, a click on the second takes the second action.
    pub(super) fn hint_at(&self, column: u16) -> Option<Action> {
        let hint = self
            .hints()
            .into_iter()
            .find(|hint| (hint.column..hint.column + hint.width()).contains(&column))?;
        let first_key = self.keymap.key_for(hint.actions[0]).chars().count();
        let is_on_second =
            (first_key + 1..hint.keys.chars().count()).contains(&usize::from(column - hint.column));
        hint.actions.get(usize::from(is_on_second)).copied()
    }
}
