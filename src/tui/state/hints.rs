//! The line of hints: the few keys that matter most just now. Each can be clicked.

use super::editing::Tool;
use super::keys::Action::{self, *};
use super::keys::{Direction, Keymap};
use super::layout::Panels;

/// What the person is doing, which decides the hints.
pub(super) struct Situation<'a> {
    pub tool: &'a Tool,
    pub panels: Panels,
    pub is_paused: bool,

    /// The rule has more than two states.
    pub has_states: bool,
    pub is_magnified: bool,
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
        if is_on_second { self.actions.last() } else { self.actions.first() }.copied()
    }
}

type Offer = (&'static [Action], &'static str);

/// Stands for all four ways.
const ARROWS: &[Action] = &[Move(Direction::Right)];

/// Most useful first. The last is always shown.
fn offers(situation: &Situation, width: u16) -> Vec<Offer> {
    // Both words take the same room, so that the hints after them stay put.
    let run: Offer = (&[TogglePause], if situation.is_paused { "run  " } else { "pause" });
    let (step, draw, arrows): (Offer, Offer, Offer) =
        ((&[Step], "step"), (&[Toggle], "draw"), (ARROWS, "move"));
    let (cancel, help): (Offer, Offer) = ((&[Cancel], "cancel"), (&[Help], "help"));
    let (undo, zoom): (Offer, Offer) = ((&[Undo], "undo"), (&[ZoomOut, ZoomIn], "zoom"));
    match situation.tool {
        _ if situation.can_stop => vec![(&[Cancel], "stop")],
        Tool::Ghost(_) => vec![
            arrows,
            (&[Toggle], "place"),
            (&[RotateRight], "rotate"),
            (&[FindPlacement], "search"),
            (&[Forecast], "preview"),
            (&[FlipX, FlipY], "flip"),
            (&[PhaseOn, PhaseBack], "step it"),
            zoom,
            (&[Stamp], "stamp"),
            (&[ForecastDistance], "how far"),
            cancel,
        ],
        Tool::Selection { .. } => vec![
            (ARROWS, "size"),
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
            vec![arrows, (&[Toggle], "finish at the cursor"), (&[Mirror], "mirror"), cancel]
        }
        Tool::Pen { erases: false } => {
            vec![
                (ARROWS, "draw"),
                (&[Pen], "pen up"),
                (&[Eraser], "eraser"),
                (&[Mirror], "mirror"),
                run,
                help,
            ]
        }
        Tool::Pen { erases: true } => {
            vec![(ARROWS, "erase"), (&[Eraser], "eraser up"), (&[Pen], "pen"), undo, run, help]
        }
        Tool::Cursor if situation.panels.explain => {
            vec![
                (ARROWS, "ask a cell"),
                step,
                (&[StepBack], "back"),
                draw,
                run,
                (&[Explain], "close"),
                help,
            ]
        }
        Tool::Cursor if situation.is_magnified => {
            vec![
                run,
                arrows,
                draw,
                (&[Pen], "pen"),
                undo,
                (&[Magnifier], "close magnifier"),
                zoom,
                help,
            ]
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
        Tool::Cursor if situation.panels.about.is_some() => vec![
            run,
            (&[GoToObject], "go to an object"),
            (&[Notes], "notes"),
            (&[Identify], "more detail"),
            (&[Labels], "close"),
            zoom,
            help,
        ],
        Tool::Cursor => {
            // This line is the same whether the board runs or not. Each hint has the width that it
            // needs.
            let (make, look): (Offer, Offer) = match situation.is_far_out {
                true => (zoom, (&[FindActivity], "busiest")),
                false => ((&[Words], "write"), (&[Explain], "explain")),
            };
            let everyday: [(Offer, u16); 12] = [
                (run, 0),
                ((&[Faster, Slower], "speed"), 108),
                (step, 118),
                (arrows, 90),
                (draw, 0),
                (make, 78),
                (undo, 140),
                ((&[Patterns], "patterns"), 0),
                ((&[NewSoup], "random"), 130),
                (look, 0),
                ((&[Quit], "quit"), 0),
                (help, 0),
            ];
            everyday
                .into_iter()
                .filter(|&(_, least)| width >= least)
                .map(|(offer, _)| offer)
                .collect()
        }
    }
}

/// As many hints as fit in `width`, each with its place.
pub(super) fn hints(situation: &Situation, keymap: &Keymap, width: u16) -> Vec<Hint> {
    let hint = |(actions, label): Offer| {
        let keys: Vec<String> = actions.iter().map(|&action| keymap.key_for(action)).collect();
        let keys = match actions {
            ARROWS => keymap.arrows(),
            [Toggle] if label == "draw" && !situation.has_states && !situation.panels.explain => {
                format!("{}/click", keys[0])
            }
            _ => keys.join(if actions[0] == Faster { "/" } else { " " }),
        };
        (!keys.trim().is_empty()).then_some(Hint { column: 0, keys, label, actions })
    };
    let mut offers = offers(situation, width);
    let draws = |(_, label): &Offer| *label == "draw";
    if let Some(index) = offers.iter().position(draws).filter(|_| situation.has_states) {
        offers.insert(index + 1, (&[ChooseState], "state"));
    }
    let mut hints: Vec<Hint> = offers.into_iter().filter_map(hint).collect();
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
