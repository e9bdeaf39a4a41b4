//! The options of every command that reads a pattern, and reading it as they say.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Result;
use clap::{Args, ValueEnum, ValueHint};

use super::output;
use crate::count::{parse_size, parse_small_count};
use crate::files::{self, Edges, Opener, Origin, Source};
use crate::format::{PictureSize, Syntax};
use crate::pattern::Symmetry;
use crate::store::Config;
use crate::work::Options;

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
    edges: Option<EdgesChoice>,
    /// The grid's size for wrap and dead edges [default: the window, or the pattern's frame]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(i128, i128)>,
    /// The seed of a soup [default: a random one, which is shown]
    #[arg(long, value_name = "N", value_parser = parse_small_count::<u64>)]
    pub seed: Option<u64>,
    /// The share of a soup's cells that are alive [default: 0.5]
    #[arg(long, value_name = "SHARE", value_parser = parse_density)]
    density: Option<f64>,
    /// A soup's symmetry, or in a search the find's, such as C2_4, D2_+2, D4_x4 or D8_4
    #[arg(long, value_name = "NAME", value_parser = Symmetry::from_str)]
    pub symmetry: Option<Symmetry>,
    /// The width in cells of a photo [default: the window's, or 256]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    pub width: Option<u32>,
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

#[derive(Clone, Copy, ValueEnum)]
enum EdgesChoice {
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

impl PatternOptions {
    /// The library's form of these options. The config's folders of rules come after those of
    /// `--rules`.
    pub fn opener(&self, config: &Config) -> Opener {
        Opener {
            syntax: self.syntax(),
            rule: self.rule.clone(),
            rule_folders: [self.rules.clone(), config.rule_folders()].concat(),
            edges: self.edges.map(|choice| match choice {
                EdgesChoice::Grow => Edges::Grow,
                EdgesChoice::Wrap => Edges::Wrap,
                EdgesChoice::Dead => Edges::Dead,
            }),
            size: self.size,
            seed: self.seed,
            density: self.density,
            symmetry: self.symmetry,
            picture_size: self.width.map_or_else(PictureSize::default, PictureSize::Width),
            window: None,
        }
    }

    /// A warning for each option that was given and does nothing for patterns of these `origins`.
    pub fn idle_options(&self, origins: &[Origin]) -> Vec<(&'static str, String)> {
        let is_soup = origins.iter().any(|it| matches!(it, Origin::Soup(_)));
        let is_any_soup = is_soup || origins.iter().any(|it| matches!(it, Origin::HashSoup(_)));
        let is_text = origins.iter().any(|it| {
            matches!(
                it,
                Origin::File(_)
                    | Origin::Member { .. }
                    | Origin::Text { .. }
                    | Origin::StandardInput
            )
        });
        let options = [
            ("--density", self.density.is_some() && !is_soup, "a soup of the form soup:WxH"),
            ("--seed", self.seed.is_some() && !is_any_soup, "a soup"),
            ("--symmetry", self.symmetry.is_some() && !is_any_soup, "a soup"),
            ("--from", self.from.is_some() && !is_text, "a file"),
            ("--width", self.width.is_some() && !is_text, "a picture"),
        ];
        let idle = options.into_iter().filter(|&(_, is_idle, _)| is_idle);
        idle.map(|(name, _, need)| (name, format!("{name} does nothing here: it is for {need}")))
            .collect()
    }

    /// Whether a rule or a grid was asked for.
    pub fn changes_the_rule(&self) -> bool {
        self.rule.is_some() || self.edges.is_some() || self.size.is_some()
    }

    fn syntax(&self) -> Option<Syntax> {
        Some(match self.from? {
            InputFormat::Rle => Syntax::Rle,
            InputFormat::Grid => Syntax::Rows,
            InputFormat::Points => Syntax::Points,
            InputFormat::Life105 => Syntax::Life105,
            InputFormat::Mc => Syntax::Macrocell,
            InputFormat::Pbm => Syntax::Pbm,
            InputFormat::Apgcode => Syntax::Apgcode,
        })
    }

    /// Loads a pattern for a command without a screen, and reports what the user should know.
    pub fn load(&self, argument: &OsStr, options: &Options) -> Result<Source> {
        Ok(self.load_all(&[argument], options)?.remove(0))
    }

    /// The same for patterns that are used together.
    pub fn load_all(&self, arguments: &[&OsStr], options: &Options) -> Result<Vec<Source>> {
        let opener = self.configured_opener();
        let origins = arguments.iter().map(|it| opener.origin(it)).collect::<Result<Vec<_>>>()?;
        self.warn_of_idle_options(&origins);
        let read =
            |origin| opener.read(origin, options).inspect(|it| self.report(it, &it.origin.name()));
        origins.into_iter().map(read).collect()
    }

    /// These commands need little of the config, so a mistake in it is only warned of.
    pub fn configured_opener(&self) -> Opener {
        let config = Config::load().inspect_err(|error| output::warn(files::describe(error)));
        self.opener(&config.unwrap_or_default())
    }

    pub fn warn_of_idle_options(&self, origins: &[Origin]) {
        for (_, warning) in self.idle_options(origins) {
            output::warn(warning);
        }
    }

    /// Tells of a seed that was chosen, and of the warnings that reading the pattern of this name gave.
    pub fn report(&self, source: &Source, name: &str) {
        if let (Origin::Soup(recipe), None) = (&source.origin, self.seed) {
            output::tell(format_args!("the soup's seed is {}", recipe.seed));
        }
        for warning in &source.reading.warnings {
            output::warn(format_args!("{name}: {warning}"));
        }
    }
}
