//! One SAT solver on one formula, which stops when it is told to or has had its share.

use std::time::Instant;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};

use super::encode::Encoding;
use super::formula::Literal;
use crate::geometry::Point;

/// What the solver keeps for a clause beside its literals, and how much it may waste before it
/// tidies up.
const BYTES_A_CLAUSE: usize = 32;
const SLACK: usize = 2;

/// Few restarts and a short memory for conflicts suit these formulas, whose variables lie in a grid.
fn tuning(index: usize) -> SolverOpts {
    let (var_decay, restart_first) =
        [(0.9, 2000), (0.95, 2000), (0.85, 700), (0.97, 500)][index % 4];
    SolverOpts {
        var_decay,
        restart_first,
        learntsize_factor: 0.25,
        rnd_init_act: index >= 4,
        random_seed: 1.0 + index as f64,
        ..SolverOpts::default()
    }
}

/// What a solver needs of the search that it is part of.
pub(super) trait Supervisor: Sync {
    /// `bytes` is what this solver's clauses now take.
    fn should_stop(&self, bytes: usize) -> bool;

    fn count_conflict(&self);
}

struct Limits<'a> {
    supervisor: &'a dyn Supervisor,
    conflicts_left: u64,
    bytes: usize,
}

fn bytes_of(clause: &[Lit]) -> usize {
    SLACK * (BYTES_A_CLAUSE + size_of_val(clause))
}

impl Callbacks for Limits<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.bytes += bytes_of(clause);
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
            self.supervisor.count_conflict();
        }
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.bytes = self.bytes.saturating_sub(bytes_of(clause));
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.supervisor.should_stop(self.bytes)
    }
}

pub(super) struct Solver<'a> {
    solver: batsat::Solver<Limits<'a>>,
    variables: Vec<Var>,
    encoding: &'a Encoding,
}

impl<'a> Solver<'a> {
    /// Solvers of different `index` go about it differently. Gives `None` if it was stopped while
    /// loading.
    pub fn new(
        encoding: &'a Encoding,
        index: usize,
        supervisor: &'a dyn Supervisor,
    ) -> Option<Self> {
        let mut solver =
            batsat::Solver::new(tuning(index), Limits { supervisor, conflicts_left: 0, bytes: 0 });
        let variables =
            (0..=encoding.formula.variables).map(|_| solver.new_var_default()).collect();
        let (mut own, mut buffer) = (Self { solver, variables, encoding }, Vec::new());
        for (count, clause) in encoding.formula.clauses().enumerate() {
            if count % 4096 == 0 && supervisor.should_stop(0) {
                return None;
            }
            buffer.clear();
            buffer.extend(clause.iter().map(|&literal| own.lit(literal)));
            own.solver.cb_mut().bytes += bytes_of(&buffer);
            own.solver.add_clause_reuse(&mut buffer);
        }
        Some(own)
    }

    fn lit(&self, literal: Literal) -> Lit {
        Lit::new(self.variables[literal.variable()], literal.is_positive())
    }

    /// Whether there is a solution in which the `assumed` are true, unless it gave up.
    pub fn solve(&mut self, assumed: &[Literal], conflicts: u64) -> Option<bool> {
        self.solver.cb_mut().conflicts_left = conflicts;
        let assumed = Vec::from_iter(assumed.iter().map(|&literal| self.lit(literal)));
        Some(self.solver.solve_limited(&assumed))
            .filter(|&it| it != lbool::UNDEF)
            .map(|it| it == lbool::TRUE)
    }

    /// The live cells of the solution that was just found.
    fn live_cells(&self) -> Vec<Point> {
        self.encoding.layers[0]
            .cells()
            .filter(|&(_, literal)| self.solver.value_lit(self.lit(literal)) == lbool::TRUE)
            .map(|(cell, _)| cell)
            .collect()
    }

    /// The solution that was just found, with as many cells taken out as there is time for.
    ///
    /// Each try kills one cell, the outermost first, and lets only those near it come alive.
    pub fn tidied(&mut self, deadline: Instant) -> Vec<Point> {
        const CONFLICTS_A_TRY: u64 = 150;
        let (mut best, layer) = (self.live_cells(), &self.encoding.layers[0]);
        for reach in [0, 2, 2, 3] {
            let mut victims = best.clone();
            victims.sort_by_key(|cell| -cell.distance(layer.area.centre()));
            for victim in victims {
                let is_alive = |cell: Point| {
                    best.binary_search_by_key(&(cell.y, cell.x), |it| (it.y, it.x)).is_ok()
                };
                if Instant::now() >= deadline {
                    return best;
                } else if !is_alive(victim) {
                    continue;
                }
                let dead = layer.cells().filter(|&(cell, _)| {
                    cell == victim || (!is_alive(cell) && cell.distance(victim) > reach)
                });
                let assumed = Vec::from_iter(dead.map(|(_, literal)| !literal));
                if self.solve(&assumed, CONFLICTS_A_TRY) == Some(true) {
                    best = std::cmp::min_by_key(best, self.live_cells(), Vec::len);
                }
            }
        }
        best
    }
}
