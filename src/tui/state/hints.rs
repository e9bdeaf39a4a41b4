//! The line of hints: the few keys that matter most just now. Each can be clicked.

use super::editing::Tool;
use super::keys::Action::{self, *};
use super::keys::Keymap;
use super::layout::Panels;

/// What the person is doing, which decides the hints.
pub(super) struct Situation<'a> {
    pub tool: &'a Tool,
    pub panels: Panels,
    pub is_paused: bool,
    pub is_far_out: bool,
    /// Something long is under way.
    pub can_stop: bool,
}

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

    /// What a click in this column asks for. Where there are two keys, each has its own action.
    pub(super) fn action_at(&self, column: u16, keymap: &Keymap) -> Option<Action> {
        let offset = column.checked_sub(self.column).filter(|&offset| offset < self.width())?;
        let first_key = keymap.key_for(self.actions[0]).chars().count();
        let is_on_second = (first_key + 1..self.keys.chars().count()).contains(&offset.into());
        self.actions.get(usize::from(is_on_second)).copied()
    }
}

type Offer = (&'static [Action], &'static str);

/// Most useful first. The last is always shown.
fn offers(situation: &Situation) -> Vec<Offer> {
    let run: Offer = (&[TogglePause], if situation.is_paused { "run" } else { "pause" });
    let (step, draw, patterns): (Offer, Offer, Offer) =
        ((&[Step], "step"), (&[Toggle], "draw"), (&[Patterns], "patterns"));
    let (cancel, help): (Offer, Offer) = ((&[Cancel], "cancel"), (&[Help], "help"));
    match situation.tool {
        _ if situation.can_stop => vec![(&[Cancel], "stop")],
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
        Tool::Cursor if situation.panels.explain => {
            vec![step, (&[StepBack], "back"), draw, run, (&[Explain], "close"), help]
        }
        Tool::Cursor if situation.panels.timeline => vec![
            run,
            (&[ScrubBack, ScrubForward], "scrub"),
            (&[StepBack, Step], "step"),
            (&[PlayBackwards], "backwards"),
            (&[Timeline], "close"),
            (&[ToStart, ToLatest], "ends"),
            (&[GoToGeneration], "go to"),
            help,
        ],
        Tool::Cursor if situation.is_far_out => vec![
            run,
            (&[ZoomOut, ZoomIn], "zoom"),
            (&[FindActivity], "find activity"),
            (&[Fit], "fit"),
            (&[Faster, Slower], "speed"),
            patterns,
            (&[Quit], "quit"),
            step,
            (&[StepSize], "step size"),
            help,
        ],
        Tool::Cursor if situation.is_paused => vec![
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

/// As many hints as fit in `width`, each with its place.
pub(super) fn hints(situation: &Situation, keymap: &Keymap, width: u16) -> Vec<Hint> {
    let hint = |(actions, label): Offer| {
        let keys: Vec<String> = actions.iter().map(|&action| keymap.key_for(action)).collect();
        let keys = keys.join(if actions[0] == Faster { "/" } else { " " });
        (!keys.trim().is_empty()).then_some(Hint { column: 0, keys, label, actions })
    };
    let mut hints: Vec<Hint> = offers(situation).into_iter().filter_map(hint).collect();
    let gap = if width < 100 { 2 } else { 3 };
    let needed = |hints: &[Hint]| hints.iter().map(|hint| hint.width() + gap).sum::<u16>();
    while hints.len() > 1 && needed(&hints) > width.saturating_add(gap - 2) {
        hints.remove(hints.len() - 2);
    }
    let mut column = 1;
    for hint in &mut hints {
        hint.column = column;
        column += hint.width() + gap;
    }
    hints
}
