//! Proves what the pattern library says about itself. `assets/README.md` defines the claims.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use lifelab::analysis::{DEFAULT_EFFORT, Identity, Kind, census, identify};
use lifelab::{Engine, Options, Pattern, Point, Universe, presets};

const TABLE: &str = include_str!("../assets/presets.tsv");

/// The generation from which a `linear` claim holds.
const LINEAR_FROM: u128 = 20_000;

struct Claim {
    slug: &'static str,
    kind: &'static str,
    numbers: Vec<i128>,
}

impl Claim {
    fn pattern(&self) -> Pattern {
        presets::find(self.slug).unwrap().pattern()
    }

    fn identity(&self) -> Identity {
        identify(&self.pattern(), DEFAULT_EFFORT)
    }
}

fn rows() -> impl Iterator<Item = [&'static str; 4]> {
    TABLE.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>().try_into().expect(row))
}

fn all_claims() -> impl Iterator<Item = Claim> {
    rows().flat_map(|[slug, _, _, claims]| {
        claims.split("; ").map(move |claim| {
            let mut words = claim.split(' ');
            let kind = words.next().unwrap();
            Claim { slug, kind, numbers: words.map(|word| word.parse().expect(slug)).collect() }
        })
    })
}

fn claims(kind: &str) -> impl Iterator<Item = Claim> {
    all_claims().filter(move |claim| claim.kind == kind)
}

fn on(engine: Engine, pattern: &Pattern) -> Universe {
    Universe::with_options(pattern, Options::new().engine(engine).threads(1))
}

fn population_after(universe: &mut Universe, generations: u128) -> i128 {
    universe.advance(generations).unwrap();
    universe.population().to_u128().unwrap() as i128
}

/// When and where the pattern first returns, found without the analysis module.
fn first_return(pattern: &Pattern, limit: i128) -> Option<(i128, Point)> {
    let placed = |pattern: &Pattern| {
        let cells: BTreeSet<_> = pattern.cells().collect();
        let first = *cells.first().unwrap();
        (
            cells.into_iter().map(|cell| (cell - first, pattern.state(cell))).collect::<Vec<_>>(),
            first,
        )
    };
    let ((shape, start), mut universe) = (placed(pattern), Universe::new(pattern));
    (1..=limit).find_map(|generation| {
        universe.advance(1).unwrap();
        let (now, place) = placed(&universe.to_pattern());
        (now == shape).then_some((generation, place - start))
    })
}

#[test]
fn every_claim_is_of_a_known_form() {
    let forms = [
        ("still", 0),
        ("period", 1),
        ("ship", 3),
        ("linear", 1),
        ("quadratic", 0),
        ("settles", 2),
        ("population", 2),
        ("gains", 1),
        ("copies", 3),
        ("pulses", 4),
    ];
    for claim in all_claims() {
        assert!(forms.contains(&(claim.kind, claim.numbers.len())), "{}", claim.slug);
    }
}

#[test]
fn periodic_presets_return_as_claimed() {
    for claim in all_claims() {
        let (kind, period, shift) = match (claim.kind, &claim.numbers[..]) {
            ("still", []) => (Kind::StillLife, 1, Point::default()),
            ("period", &[period]) => (Kind::Oscillator, period, Point::default()),
            ("ship", &[period, dx, dy]) => (Kind::Spaceship, period, Point::new(dx, dy)),
            _ => continue,
        };
        assert_eq!(first_return(&claim.pattern(), period), Some((period, shift)), "{}", claim.slug);
        let identity = claim.identity();
        let found = (identity.kind(), identity.period(), identity.shift());
        assert_eq!(found, (kind, Some(period as u64), Some(shift)), "{}", claim.slug);
        assert!(
            identity.name().is_some() || identity.apgcode().is_none(),
            "{} is not recognised",
            claim.slug
        );
    }
}

#[test]
fn linear_presets_grow_as_claimed() {
    for claim in claims("linear") {
        let period = claim.numbers[0] as usize;
        let mut universe = on(Engine::Hash, &claim.pattern());
        universe.advance(LINEAR_FROM).unwrap();
        let mut universe = on(Engine::Tile, &universe.to_pattern());
        let mut counts = vec![population_after(&mut universe, 0)];
        counts.extend((0..3 * period).map(|_| population_after(&mut universe, 1)));
        let is_steady = |lag: &usize| {
            let gain = counts[*lag] - counts[0];
            gain > 0 && counts.windows(lag + 1).all(|window| window[*lag] - window[0] == gain)
        };
        assert_eq!((1..=period).find(is_steady), Some(period), "{}", claim.slug);
    }
}

#[test]
fn linear_presets_are_identified() {
    for claim in claims("linear") {
        let (identity, period) = (claim.identity(), Some(claim.numbers[0] as u64));
        assert_eq!(
            (identity.kind(), identity.period()),
            (Kind::LinearGrowth, period),
            "{}",
            claim.slug
        );
    }
}

#[test]
fn quadratic_presets_more_than_triple_as_their_age_doubles() {
    for claim in claims("quadratic") {
        let mut universe = on(Engine::Hash, &claim.pattern());
        let [early, late] = [(); 2].map(|()| population_after(&mut universe, 1 << 15));
        assert!(late > 3 * early, "{}: {early}, then {late}", claim.slug);
    }
}

#[test]
fn methuselahs_settle_as_claimed() {
    for claim in claims("settles") {
        let (lifespan, population) = (claim.numbers[0] as u64, claim.numbers[1] as u64);
        let ash = census(&claim.pattern(), DEFAULT_EFFORT).expect(claim.slug);
        assert_eq!((ash.lifespan, ash.population), (lifespan, population.into()), "{}", claim.slug);
        let identity = claim.identity();
        assert_eq!(
            (identity.kind(), identity.lifespan()),
            (Kind::Settles, Some(lifespan)),
            "{}",
            claim.slug
        );
    }
}

#[test]
fn populations_are_as_claimed() {
    for claim in claims("population").chain(claims("settles")) {
        let found =
            population_after(&mut Universe::new(&claim.pattern()), claim.numbers[0] as u128);
        assert_eq!(found, claim.numbers[1], "{}", claim.slug);
    }
}

#[test]
fn guns_gain_the_same_cells_every_period() {
    for claim in claims("gains") {
        let (period, mut universe) = (claim.numbers[0] as u128, Universe::new(&claim.pattern()));
        universe.advance(2 * period).unwrap();
        let counts = [(); 8].map(|()| population_after(&mut universe, 3 * period));
        let gains: BTreeSet<_> = counts.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert!(gains.len() == 1 && counts[1] > counts[0], "{}: {counts:?}", claim.slug);
    }
}

#[test]
fn replicators_copy_themselves() {
    for claim in claims("copies") {
        let (start, shift) = (claim.pattern(), Point::new(claim.numbers[1], claim.numbers[2]));
        let mut universe = Universe::new(&start);
        universe.advance(claim.numbers[0] as u128).unwrap();
        let is_copied = |cell: Point| universe.state(cell + shift) == start.state(cell);
        assert!(start.cells().all(is_copied), "{}", claim.slug);
    }
}

#[test]
fn circuits_pass_as_many_electrons_as_claimed() {
    for claim in claims("pulses") {
        let [x, y, generations, count] = claim.numbers[..] else { unreachable!() };
        let mut universe = Universe::new(&claim.pattern());
        let has_head = |_: &i128| {
            universe.advance(1).unwrap();
            universe.state((x, y)) == 1
        };
        assert_eq!((0..generations).filter(has_head).count() as i128, count, "{}", claim.slug);
    }
}

#[test]
fn every_file_has_a_row_and_a_description() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/presets");
    let entries = folder.read_dir().unwrap();
    let files: BTreeSet<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(files, rows().map(|[slug, ..]| format!("{slug}.rle")).collect());
    for preset in presets::all() {
        assert!(!preset.description().trim().is_empty(), "{}", preset.slug());
    }
}

#[test]
fn no_name_or_alias_is_used_twice() {
    let mut owners = BTreeMap::new();
    for (row, preset) in presets::all().iter().enumerate() {
        for name in [preset.slug(), preset.name()].into_iter().chain(preset.aliases()) {
            assert_eq!(*owners.entry(name.to_lowercase()).or_insert(row), row, "{name}");
            assert_eq!(presets::find(name).unwrap().slug(), preset.slug(), "{name}");
        }
    }
}

#[test]
fn named_objects_are_listed_by_their_canonical_codes() {
    for row in include_str!("../assets/objects.tsv").lines().skip(1) {
        let (apgcode, name) = row.split_once('\t').unwrap();
        let identity = identify(&apgcode.parse().unwrap(), DEFAULT_EFFORT);
        assert_eq!((identity.apgcode(), identity.name()), (Some(apgcode), Some(name)));
    }
}
