//! The options of every command that reads a pattern, and reading it as they say.

use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum, ValueHint};

use super::{Usage, output};
use crate::count::{parse_size, parse_small_count};
use crate::format::{ReadOptions, Reading, Syntax};
use crate::geometry::Point;
use crate::pattern::{Pattern, Symmetry};
use crate::rule::{Grid, Rule, RuleSources};
use crate::store::{self, Config, Origin, SoupRecipe, Source};
use crate::work::Options;

pub(super) const PATTERN_HELP: &str =
    "A file, - for standard input, a preset's name, an apgcode, or soup:WxH";

#[derive(Args, Clone)]
#[command(next_help_heading = "Pattern options")]
pub(super) struct PatternOptions {
    /// What the file holds, where that could be read in two ways [default: told from its content]
    #[arg(long, value_name = "FORMAT")]
    from: Option<InputFormat>,
    /// A rule such as B36/S23, /2/3 or B3/S23:T64,64, or a name such as highlife or wireworld
    #[arg(long)]
    rule: Option<String>,
    /// A folder of .rule files; may be repeated
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, value_parser = parse_folder)]
    rules: Vec<PathBuf>,
    /// What lies past the edges [default: grow, or the pattern's own grid]
    #[arg(long)]
    edges: Option<Edges>,
    /// The grid's size for wrap and dead edges [default: the window, or the pattern's frame]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(i128, i128)>,
    /// The seed of a soup [default: a random one, which is shown]
    #[arg(long, value_name = "N", value_parser = parse_small_count::<u64>)]
    pub seed: Option<u64>,
    /// The share of a soup's cells that are alive [default: 0.5]
    #[arg(long, value_name = "SHARE", value_parser = parse_density)]
    density: Option<f64>,
    /// A soup's symmetry, such as C2_4, D2_+2, D4_x4 or D8_4
    #[arg(long, value_name = "NAME", value_parser = Symmetry::named)]
    symmetry: Option<Symmetry>,
}

#[derive(Clone, Copy, ValueEnum)]
enum InputFormat {
    Rle,
    /// Rows of cells, and nothing above them
    #[value(aliases = ["cells", "matrix"])]
    Grid,
    /// Pairs of x and y
    #[value(alias = "life106")]
    Points,
    Life105,
    Mc,
    Pbm,
    Apgcode,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Edges {
    /// An unbounded plane
    Grow,
    /// A torus
    Wrap,
    /// A box with dead surroundings
    Dead,
}

fn parse_folder(text: &str) -> Result<PathBuf, String> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder".into())
}

fn parse_density(text: &str) -> Result<f64, String> {
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.parse().map(|percent: f64| percent / 100.0),
        None => text.parse(),
    };
    share
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a number from 0 to 1".to_owned())
}

/// A number that differs on every run.
pub(super) fn entropy() -> u64 {
    RandomState::new().hash_one(std::process::id())
}

impl PatternOptions {
    pub fn origin(&self, argument: &OsStr) -> Result<Origin> {
        // Six digits are easy to read off the screen and type again.
        let seed = self.seed.unwrap_or_else(|| entropy() % 1_000_000);
        match (Origin::of_argument(argument, self.density.unwrap_or(0.5), seed)?, self.symmetry) {
            (Origin::Soup(recipe), Some(symmetry)) => {
                symmetry.check_size(recipe.width, recipe.height).map_err(Usage)?;
                Ok(Origin::Soup(SoupRecipe { symmetry, ..recipe }))
            }
            (_, Some(_)) => Err(Usage("--symmetry needs a soup, such as soup:16x16".into()).into()),
            (origin, None) => Ok(origin),
        }
    }

    /// A warning for each option that was given and does nothing for a pattern of this `origin`.
    pub fn idle_options(&self, origin: Option<&Origin>) -> Vec<(&'static str, String)> {
        let is_soup = matches!(origin, Some(Origin::Soup(_)));
        let is_text = matches!(origin, Some(Origin::File(_) | Origin::StandardInput));
        let options = [
            ("--density", self.density.is_some() && !is_soup, "a soup"),
            ("--seed", self.seed.is_some() && !is_soup, "a soup"),
            ("--symmetry", self.symmetry.is_some() && !is_soup, "a soup"),
            ("--from", self.from.is_some() && !is_text, "a file"),
        ];
        let idle = options.into_iter().filter(|&(_, is_idle, _)| is_idle);
        idle.map(|(name, _, need)| (name, format!("{name} does nothing here: it is for {need}")))
            .collect()
    }

    /// Whether a rule or a grid was asked for.
    pub fn changes_the_rule(&self) -> bool {
        self.rule.is_some() || self.edges.is_some() || self.size.is_some()
    }

    /// The rule file on disk that `source` runs under, or that has the name of its rule.
    pub fn rule_file_of(&self, source: &Source, rules: &RuleSources) -> Option<PathBuf> {
        near(&source.origin, rules).file_for(&source.reading.pattern.rule, self.rule.as_deref())
    }

    /// The same options, with this file as `--rule` unless that was given.
    pub fn or_rule_file(&self, path: &Path) -> Self {
        Self { rule: self.rule.clone().or(path.to_str().map(str::to_owned)), ..self.clone() }
    }

    /// The folders of `--rules`, then those of the config.
    pub fn rule_sources(&self, config: &Config) -> RuleSources {
        store::rule_sources([self.rules.clone(), config.rule_folders()].concat())
    }

    /// Reads a pattern, and puts it under the rule and on the grid that were asked for.
    pub fn read(
        &self,
        origin: Origin,
        rules: &RuleSources,
        window: Option<(i128, i128)>,
        limits: &Options,
    ) -> Result<Source> {
        let nearby = near(&origin, rules);
        // The states of a file that names no rule can only be read under one that has them.
        let early = self.chosen_rule(&nearby, None);
        let with_states = early.as_ref().ok().cloned().flatten().filter(|rule| rule.states() > 2);
        let default_rule = with_states.unwrap_or_default().on_grid(None);
        // The file's header may name that rule too.
        let rules = rules.clone().after(&default_rule);
        let options = ReadOptions {
            syntax: self.syntax(),
            rules,
            default_rule,
            member: None,
            limits: limits.clone(),
        };
        // A file that cannot be read may only lack the rule that was mistyped.
        let mut source = origin.load(&options).map_err(|error| match &early {
            Err(mistake) => anyhow!("{}; also, {mistake}", store::describe(&error)),
            Ok(_) => error,
        })?;
        // A rule that was named, and is nowhere else, may have come with the pattern.
        let own = &source.reading.pattern.rule;
        let chosen = early.or_else(|_| self.chosen_rule(&nearby, Some(own)))?;
        if chosen.is_none() {
            store::warn_of_rival_rule(&mut source.reading, &nearby);
        }
        self.apply(chosen, &mut source.reading, window)?;
        Ok(source)
    }

    /// The rule of `--rule`.
    pub fn chosen_rule(&self, rules: &RuleSources, own: Option<&Rule>) -> Result<Option<Rule>> {
        let rule = self.rule.as_ref().map(|text| rules.typed_rule(text, own)).transpose();
        Ok(rule.map_err(|error| Usage(format!("--rule: {error}")))?)
    }

    fn syntax(&self) -> Option<Syntax> {
        Some(match self.from? {
            InputFormat::Rle => Syntax::Rle,
            InputFormat::Grid => Syntax::Picture,
            InputFormat::Points => Syntax::Points,
            InputFormat::Life105 => Syntax::Life105,
            InputFormat::Mc => Syntax::Macrocell,
            InputFormat::Pbm => Syntax::Pbm,
            InputFormat::Apgcode => Syntax::Apgcode,
        })
    }

    /// Loads a pattern for a command without a screen, and reports what the user should know.
    pub fn load(&self, argument: &OsStr, limits: &Options) -> Result<Source> {
        // These commands need nothing else of the config, so a mistake in it is only warned of.
        let config = Config::load().inspect_err(|error| output::warn(store::describe(error)));
        let origin = self.origin(argument)?;
        self.idle_options(Some(&origin)).into_iter().for_each(|(_, warning)| output::warn(warning));
        self.load_under(&config.unwrap_or_default(), origin, limits)
    }

    /// [`Self::load`] for a second pattern, without the warnings that the first has brought.
    pub fn load_another(&self, argument: &OsStr, limits: &Options) -> Result<Source> {
        self.load_under(&Config::load().unwrap_or_default(), self.origin(argument)?, limits)
    }

    fn load_under(&self, config: &Config, origin: Origin, limits: &Options) -> Result<Source> {
        let source = self.read(origin, &self.rule_sources(config), None, limits)?;
        if let (Origin::Soup(recipe), None) = (&source.origin, self.seed) {
            output::tell(format_args!("the soup's seed is {}", recipe.seed));
        }
        for warning in &source.reading.warnings {
            output::warn(format_args!("{}: {warning}", source.origin.name()));
        }
        Ok(source)
    }

    /// Puts a freshly read pattern under the `chosen` rule, and on the grid that was asked for.
    pub fn apply(
        &self,
        chosen: Option<Rule>,
        reading: &mut Reading,
        window: Option<(i128, i128)>,
    ) -> Result<()> {
        let pattern = &mut reading.pattern;
        // Without a suffix of its own, a rule leaves the pattern on the grid that it came with.
        let names_grid = self.rule.as_ref().is_some_and(|text| text.contains(':'));
        let mut rule = match chosen {
            Some(_) if names_grid && (self.edges.is_some() || self.size.is_some()) => {
                return Err(Usage(
                    "give the grid either in --rule or with --edges and --size".into(),
                )
                .into());
            }
            Some(rule) if names_grid => rule,
            Some(rule) => rule.on_grid(pattern.rule.grid),
            None => pattern.rule.clone(),
        };
        match (self.edges, self.size) {
            (None | Some(Edges::Grow), Some(_)) => {
                return Err(Usage("--size needs --edges wrap or --edges dead".into()).into());
            }
            (None, None) => {}
            (Some(Edges::Grow), None) => rule.grid = None,
            (Some(edges), size) => {
                let own = own_size(pattern);
                let roomy = window.map(|(width, height)| (width.max(own.0), height.max(own.1)));
                let (width, height) = size.or(roomy).unwrap_or(own);
                let grid = Grid::plain(edges == Edges::Wrap, width, height)
                    .map_err(|why| Usage(why.into()))?;
                centre_on(&grid, pattern);
                rule = rule.on_grid(Some(grid));
            }
        }
        reading.adopt_rule(rule);
        Ok(())
    }
}

/// The same sources, after the folder of the pattern's file if it has one.
fn near(origin: &Origin, rules: &RuleSources) -> RuleSources {
    if let Origin::File(path) = origin { store::beside(path, rules) } else { rules.clone() }
}

/// The pattern's own frame: its grid, its picture, or its RLE header, and room for all its cells.
fn own_size(pattern: &Pattern) -> (i128, i128) {
    if let Some(area) = pattern.rule.grid.and_then(|grid| grid.finite_area()) {
        return (area.width, area.height);
    }
    let (claimed_width, claimed_height) = pattern.layout.claimed_size.unwrap_or((1, 1));
    let (width, height) = pattern.frame().map_or((1, 1), |frame| (frame.width, frame.height));
    (width.max(claimed_width), height.max(claimed_height))
}

/// Makes sure that cells which would fit on a grid chosen with `--edges` do land on it.
fn centre_on(grid: &Grid, pattern: &mut Pattern) {
    let mut placed = pattern.clone();
    if placed.adopt_rule(pattern.rule.on_grid(Some(*grid))) != 0
        && let Some(frame) = pattern.frame()
    {
        pattern.move_by(Point::default() - frame.centre());
    }
}
