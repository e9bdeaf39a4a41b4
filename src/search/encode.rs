//! Each question as a formula.

use super::formula::{Formula, Literal};
use super::question::{Goal, Question};
use super::rule_clauses::RuleClauses;
use super::spacetime::{Layer, add_step};
use crate::geometry::{Isometry, Point, Rect};
use crate::pattern::{Cells, Pattern};
use crate::work::{CancelToken, Halt};

pub(super) struct Encoding {
    pub formula: Formula,
    /// The unknown generations. The first is the find.
    pub layers: Vec<Layer>,
}

impl Encoding {
    pub fn of(question: &Question, cancel: &CancelToken) -> Result<Self, Halt> {
        let (mut formula, mut rule) = (Formula::new(), RuleClauses::new(&question.table));
        // A symmetry lasts only if the rule respects it, and what a parent must become has it too.
        let is_respected = question
            .images
            .iter()
            .all(|&then| question.table.respects(Isometry { sixths: 0, then }));
        let lasting = if is_respected { &question.images[..] } else { &[] };
        let layer = |generation| {
            Layer::unknown(
                question.area,
                if generation == 0 { &question.images } else { lasting },
                &mut formula,
            )
        };
        let layers = Vec::from_iter((0..question.generations()).map(layer));
        let (last, repeated) = match question.goal {
            Goal::Parent { .. } => (target(question), &[][..]),
            Goal::Periodic { shift, .. } => (layers[0].moved(shift), lasting),
        };
        for step @ (before, after) in layers.iter().zip(layers[1..].iter().chain([&last])) {
            let near = before.area.grown(1);
            let region =
                near.points().chain(after.area.points().filter(|&cell| !near.contains(cell)));
            add_step(step, region, repeated, &mut rule, &mut formula, cancel)?;
        }
        let mut encoding = Self { formula, layers };
        if let Goal::Periodic { period, shift } = question.goal {
            encoding.require_a_worthwhile_object(question, period, shift);
        }
        for find in &question.excluded {
            encoding.exclude(find, question, cancel)?;
        }
        Ok(encoding)
    }

    /// Whether anything at all, of any size, becomes the pattern within its box. If not, it is a
    /// Garden of Eden.
    pub fn of_any_parent(question: &Question, cancel: &CancelToken) -> Result<Self, Halt> {
        let (mut formula, after) = (Formula::new(), target(question));
        let before = Layer::unknown(after.area.grown(1), &[], &mut formula);
        add_step(
            (&before, &after),
            after.area.points(),
            &[],
            &mut RuleClauses::new(&question.table),
            &mut formula,
            cancel,
        )?;
        Ok(Self { formula, layers: vec![before] })
    }

    fn require_a_worthwhile_object(&mut self, question: &Question, period: u32, shift: Point) {
        let (first, area) = (&self.layers[0], question.area);
        question.given.cells().for_each(|cell| self.formula.add([first.at(cell)]));
        self.formula.add(first.cells().map(|(_, literal)| literal));
        // An oscillator has exactly its period if it has no shorter one that divides it.
        for divisor in (1..period)
            .filter(|&divisor| period.is_multiple_of(divisor) && shift == Point::default())
        {
            let later = &self.layers[divisor as usize];
            self.formula.add_difference(
                first.cells().map(|(cell, literal)| (literal, later.at(cell))).collect(),
            );
        }
        // Of all the places where a find could lie, only the one in the corner need be tried.
        if question.is_free_to_move() {
            for edge in [Rect { height: 1, ..area }, Rect { width: 1, ..area }] {
                self.formula.add(
                    self.layers.iter().flat_map(|layer| edge.points().map(|cell| layer.at(cell))),
                );
            }
        }
    }

    /// Forbids what makes an earlier find what it is: an oscillator's changing cells with the live ones
    /// beside them, or else all its live cells with the dead ones beside those.
    fn exclude(
        &mut self,
        find: &Pattern,
        question: &Question,
        cancel: &CancelToken,
    ) -> Result<(), Halt> {
        let count =
            if matches!(question.goal, Goal::Periodic { .. }) { question.generations() } else { 1 };
        let phases = Vec::from_iter(
            (0..count).filter_map(|age| Some(find.advanced(age.into()).ok()?.cells.live().clone())),
        );
        let is_oscillator = count > 1
            && matches!(question.goal, Goal::Periodic { shift, .. } if shift == Point::default());
        let rotor = phases
            .iter()
            .fold(Cells::default(), |rotor, phase| rotor.union(&phase.differences(&phases[0])));
        let is_fixed = count == 1 && !question.given.cells.is_empty();
        let turns = if is_fixed {
            vec![Isometry { sixths: 0, then: Default::default() }]
        } else {
            question.table.symmetries()
        };
        for (phase, turn) in
            phases.iter().flat_map(|phase| turns.iter().map(move |turn| (phase, turn)))
        {
            let (core, is_alive_beside) =
                if is_oscillator { (&rotor, true) } else { (phase, false) };
            let beside = core.points().flat_map(|cell| Rect::square(cell, 1).grown(1).points());
            let beside = Cells::from_iter(
                beside.filter(|&cell| !core.get(cell) && phase.get(cell) == is_alive_beside),
            );
            let telling = Vec::from_iter(
                core.points()
                    .chain(beside.points())
                    .map(|cell| (turn.apply(cell), phase.get(cell))),
            );
            let Some(&(anchor, _)) = telling.first() else { continue };
            for place in question.area.points().filter(|&place| !is_fixed || place == anchor) {
                cancel.check()?;
                self.formula.add(telling.iter().map(|&(cell, is_alive)| {
                    self.layers[0].at(cell + place - anchor).is(!is_alive)
                }));
            }
        }
        Ok(())
    }

    /// For each of some smaller boxes in the same corner, what to assume so that a find lies in it.
    pub fn smaller_boxes(&self) -> impl Iterator<Item = Vec<Literal>> {
        const FIRST_SIDE: i128 = 6;
        let area = self.layers[0].area;
        (FIRST_SIDE..area.width.max(area.height)).map(move |side| {
            let outside = self
                .layers
                .iter()
                .flat_map(Layer::cells)
                .filter(|(cell, _)| !Rect::square(area.corner(), side).contains(*cell));
            outside.map(|(_, literal)| !literal).collect()
        })
    }
}

fn target(question: &Question) -> Layer {
    Layer::known(question.given.bounds().unwrap_or(question.area), |cell| {
        question.given.is_alive(cell)
    })
}
