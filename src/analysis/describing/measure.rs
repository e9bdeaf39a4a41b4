//! The figures by which hobbyists compare oscillators and spaceships.

use crate::analysis::Unsettled;
use crate::analysis::objects::motion::PeriodicMotion;
use crate::analysis::settling::run::AnalysisContext;
use crate::geometry::{Isometry, Rect};
use crate::pattern::{Cells, Field, Pattern};

/// All the phases are held at once, so they may have this many blocks between them.
const MAX_BLOCKS: u64 = 1 << 17;

/// The figures of a still life, an oscillator or a spaceship.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measures {
    /// How many cells change in a generation, on average.
    pub heat: f64,
    /// The population of its smallest phase.
    pub min_population: u64,
    /// The population of its largest phase.
    pub max_population: u64,
    /// The generations until it is first itself again, perhaps turned or flipped.
    pub modulus: u64,
    /// The box around a whole period.
    pub envelope: Rect,
    /// For what stays in place.
    pub anatomy: Option<Anatomy>,
}

/// The moving and the still parts of an oscillator.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Anatomy {
    pub(crate) rotor: Cells,
    pub(crate) stator: Cells,
    /// The rotor's share of all the cells.
    pub volatility: f64,
    /// The share of the cells that need the whole period to repeat.
    pub strict_volatility: f64,
}

impl Anatomy {
    /// The cells that change.
    pub fn rotor(&self) -> Pattern {
        Pattern::default().with_cells(self.rotor.clone().into())
    }

    /// The cells that are always alive.
    pub fn stator(&self) -> Pattern {
        Pattern::default().with_cells(self.stator.clone().into())
    }
}

pub(crate) fn measure(
    context: &AnalysisContext,
    pattern: &Pattern,
    motion: PeriodicMotion,
) -> Result<Measures, Unsettled> {
    let (mut run, mut phases, mut blocks) = (context.run(pattern)?, Vec::new(), 0);
    for _ in 0..=motion.period {
        phases.push(run.universe.field());
        blocks += phases[phases.len() - 1].block_count();
        if blocks > MAX_BLOCKS {
            return Err(run.too_large());
        }
        run.advance(1)?;
    }
    let populations = phases.iter().map(|phase| phase.population().to_f64() as u64);
    let changes =
        phases.windows(2).map(|pair| differences(&pair[0], &pair[1]).population().to_f64());
    Ok(Measures {
        heat: changes.sum::<f64>() / motion.period as f64,
        min_population: populations.clone().min().unwrap_or(0),
        max_population: populations.max().unwrap_or(0),
        modulus: modulus(&phases, pattern.rule.is_hexagonal()),
        envelope: phases[..phases.len() - 1]
            .iter()
            .filter_map(Field::bounds)
            .reduce(Rect::union)
            .ok_or(Unsettled::PastLimit)?,
        anatomy: (!motion.moves()).then(|| anatomy(&phases)),
    })
}

/// The cells that are in different states.
fn differences(a: &Field, b: &Field) -> Cells {
    let (count, empty) = (a.planes().count().max(b.planes().count()), Cells::default());
    (0..count).fold(Cells::default(), |all, plane| {
        let [a, b] = [a, b].map(|field| field.planes().nth(plane).unwrap_or(&empty));
        all.union(&a.differences(b))
    })
}

/// `phases` are a period, with the first again at the end.
fn modulus(phases: &[Field], is_hexagonal: bool) -> u64 {
    let at_origin = |field: Field| {
        let corner = field.extent().map(Rect::corner).unwrap_or_default();
        field.translated(crate::Point::default() - corner)
    };
    let turned =
        |turn| at_origin(Field::from_planes(phases[0].planes().map(|it| it.transformed(turn))));
    let (period, images): (_, Vec<Field>) =
        (phases.len() - 1, Isometry::all(is_hexagonal).map(turned).collect());
    let is_image = |&time: &usize| {
        period.is_multiple_of(time) && images.contains(&at_origin(phases[time].clone()))
    };
    (1..period).find(is_image).unwrap_or(period) as u64
}

fn anatomy(phases: &[Field]) -> Anatomy {
    let period = phases.len() - 1;
    let unlike_after = |lag: usize| {
        let pairs = phases.iter().zip(&phases[lag..]);
        pairs.fold(Cells::default(), |all, (then, later)| all.union(&differences(then, later)))
    };
    let rotor = unlike_after(1);
    let stator = phases[0].live().without(&rotor);
    let shorter = (2..period).filter(|&lag| period.is_multiple_of(lag));
    let strict = shorter.fold(rotor.clone(), |cells, lag| cells.intersection(&unlike_after(lag)));
    let all = rotor.population().to_f64() + stator.population().to_f64();
    let [volatility, strict_volatility] =
        [&rotor, &strict].map(|it| it.population().to_f64() / all);
    Anatomy { rotor, stator, volatility, strict_volatility }
}
