//! The public Rust items of every release, which later releases must keep.
//!
//! Most of this file is checked by compiling it: each item is named with its released type, and
//! each type with the traits that it had, the automatic ones included. Add to it; never edit it.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::Sum;
use std::ops::{Add, Sub};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use lifelab::analysis::{self, Census, Identity, Kind, Tally, Unsettled};
use lifelab::format::{self, Format, ReadError, Reading, WriteError};
use lifelab::presets::{self, Preset};
use lifelab::{
    Engine, Options, Pattern, Point, Population, Rect, Rule, RuleError, StepError, Universe,
};

/// Fails to compile unless each type has all of the traits.
macro_rules! have {
    ($($type:ty),+ => $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

have!(Point, Rect, Population, Rule, RuleError, Pattern, Engine, Options, StepError, Universe,
    Format, Reading, ReadError, WriteError, Preset, Census, Tally, Identity, Kind, Unsettled
    => Send + Sync + Unpin + Debug + 'static);
have!(Point, Rect, Population, Rule, RuleError, Pattern, Engine, StepError, Format, Reading,
    Preset, Census, Tally, Identity, Kind, Unsettled => UnwindSafe + RefUnwindSafe);
have!(Pattern, Options, Reading => Clone);
have!(Rule, RuleError, StepError, Census, Tally, Identity, Unsettled => Clone + Eq);
have!(Point, Rect, Population, Engine, Format, Kind => Copy + Eq);
have!(Point, Rect, Population, Rule, Format, Kind => Hash);
have!(Point, Population, Rule, Pattern, Engine, Options, Universe => Default);
have!(Population, Rule, Identity, Kind => Display);
have!(RuleError, StepError, ReadError, WriteError, Unsettled => Error);
have!(Point => Ord + From<(i128, i128)> + Add<Output = Point> + Sub<Output = Point>);
have!(Population => Ord + From<u64> + PartialEq<u64> + Add<Output = Population> + Sum);
have!(Rule => FromStr<Err = RuleError>);
have!(Pattern => FromStr<Err = ReadError>);
have!(WriteError => From<std::io::Error>);

const _: Point = Point::new(0i128, 0i128);
const _: fn(Population) -> Option<u128> = Population::to_u128;
const _: fn(Population) -> f64 = Population::to_f64;
const _: fn() -> Rule = Rule::life;
const _: fn(&Rule) -> Option<&'static str> = Rule::name;

const _: fn(Pattern, Rule) -> Pattern = Pattern::with_rule;
const _: fn(&Pattern) -> Population = Pattern::population;
const _: fn(&Pattern) -> Option<Rect> = Pattern::bounds;
const _: fn(&Pattern) -> &Rule = Pattern::rule;
const _: fn(&Pattern) -> u128 = Pattern::generation;
const _: [fn(&Pattern) -> Option<&str>; 2] = [Pattern::name, Pattern::author];

const _: fn() -> Options = Options::new;
const _: fn(Options, Engine) -> Options = Options::engine;
const _: [fn(Options, usize) -> Options; 2] = [Options::threads, Options::memory];
const _: [Engine; 3] = [Engine::Auto, Engine::Tile, Engine::Hash];

const _: fn(&Pattern) -> Universe = Universe::new;
const _: fn(&Pattern, Options) -> Universe = Universe::with_options;
const _: fn(&mut Universe, u128) -> Result<(), StepError> = Universe::advance;
const _: fn(&Universe) -> &Rule = Universe::rule;
const _: fn(&Universe) -> u128 = Universe::generation;
const _: fn(&Universe) -> Population = Universe::population;
const _: fn(&Universe) -> Option<Rect> = Universe::bounds;
const _: fn(&Universe) -> Pattern = Universe::to_pattern;

const _: fn(&ReadError) -> Option<usize> = ReadError::line;

const _: fn() -> &'static [Preset] = presets::all;
const _: fn(&str) -> Option<&'static Preset> = presets::find;
const _: [fn(&Preset) -> &'static str; 4] =
    [Preset::slug, Preset::name, Preset::category, Preset::description];
const _: fn(&Preset) -> Option<&'static str> = Preset::author;
const _: fn(&Preset) -> Pattern = Preset::pattern;

const _: u64 = analysis::DEFAULT_EFFORT;
const _: fn(&Pattern, u64) -> Identity = analysis::identify;
const _: fn(&Pattern, u64) -> Result<Census, Unsettled> = analysis::census;
const _: fn(&Identity) -> Kind = Identity::kind;
const _: [fn(&Identity) -> Option<u64>; 2] = [Identity::period, Identity::lifespan];
const _: fn(&Identity) -> Option<Point> = Identity::shift;
const _: fn(&Identity) -> Option<String> = Identity::speed;
const _: [fn(&Identity) -> Option<&str>; 2] = [Identity::apgcode, Identity::name];
const _: [Kind; 7] = {
    use Kind::*;
    [Empty, StillLife, Oscillator, Spaceship, LinearGrowth, Settles, Unknown]
};
const _: [Unsettled; 3] = [Unsettled::Grows, Unsettled::PastLimit, Unsettled::Stopped];

/// The iterators' hidden types leak their automatic traits, so those are a promise too.
fn collected<T>(items: impl Iterator<Item = T> + Send + Sync) -> Vec<T> {
    items.collect()
}

#[test]
fn cells_are_given_as_points_or_as_pairs() {
    let pattern = Pattern::from_cells([(1i128, 2i128)]);
    assert!(pattern.is_alive((1, 2)) && pattern.is_alive(Point { x: 1, y: 2 }));
    assert_eq!(collected(pattern.cells()), [Point::new(1, 2)]);
    assert_eq!(pattern.bounds(), Some(Rect { left: 1i128, top: 2, width: 1, height: 1 }));

    let mut universe = Universe::new(&Pattern::from_cells([Point::new(0, 0)]));
    universe.set((5, 5), true);
    universe.toggle(Point::new(0, 0));
    assert!(universe.is_alive((5, 5)) && !universe.is_alive(Point::new(0, 0)));
}

#[test]
fn every_format_is_named_written_and_read() {
    use Format::*;
    let glider = presets::find("glider").unwrap().pattern();
    for (name, wanted) in [
        ("a.rle", Rle),
        ("a.cells", Plaintext),
        ("a.txt", Grid),
        ("a.lif", Life105),
        ("a.l106", Life106),
        ("a.mc.gz", Macrocell),
    ] {
        assert_eq!(Format::from_path(name), Some(wanted));
        let mut text = Vec::new();
        let written: Result<(), WriteError> = format::write(&glider, wanted, &mut text);
        written.unwrap();
        let Reading { pattern, format, warnings, .. } = format::read(&text[..]).unwrap();
        assert_eq!((format, warnings), (Some(wanted), Vec::<String>::new()));
        assert_eq!(pattern.population(), 5);
    }
}

#[test]
fn notes_and_aliases_are_iterators() {
    let pattern: Pattern = "#C one\no!".parse().unwrap();
    assert_eq!(collected(pattern.comments()), ["one"]);
    let aliases: Vec<&'static str> = collected(presets::find("gosper").unwrap().aliases());
    assert!(aliases.contains(&"gosper"));
}

#[test]
fn a_census_has_its_fields() {
    let Census { lifespan, population, objects, .. } =
        analysis::census(&"2o$o!".parse().unwrap(), 100).unwrap();
    assert_eq!((lifespan, population), (1u64, Population::from(4)));
    let Tally { apgcode, name, count, .. } = objects.into_iter().next().unwrap();
    let released: (String, Option<&'static str>, u64) = (apgcode, name, count);
    assert_eq!(released, ("xs4_33".to_owned(), Some("block"), 1));
}

#[test]
fn errors_have_their_variants_and_fields() {
    let acorn = presets::find("acorn").unwrap().pattern();
    let unsettled = analysis::census(&acorn, 100).unwrap_err();
    assert!(matches!(unsettled, Unsettled::OutOfEffort { generations: 100u64, .. }));
    assert!(!matches!(unsettled, Unsettled::TooLarge { generations: 0u64.., .. }));

    assert_eq!(Universe::new(&acorn).advance(u128::MAX), Err(StepError::PastLimit));
    let torus = acorn.with_rule("B3/S23:T20,20".parse().unwrap());
    let refusal = Universe::with_options(&torus, Options::new().engine(Engine::Hash)).advance(1);
    assert_eq!(refusal, Err(StepError::WrongEngine("a bounded grid")));
    assert!(!matches!(
        refusal,
        Err(StepError::OutOfMemory { cap: 0usize.., generation: 0u128.., .. })
    ));

    let error = format::read("x = 1, y = 1\n?".as_bytes()).unwrap_err();
    assert!(error.in_file("a.rle").starts_with("a.rle:2: "));
    let full = format::write(&torus, Format::Rle, &mut [0u8; 1][..]).unwrap_err();
    assert!(matches!(full, WriteError::Io(_)) && !matches!(full, WriteError::TooLarge));
}
