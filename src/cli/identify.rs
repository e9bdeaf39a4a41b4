//! `lifelab identify`

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::analysis_options::AnalysisOptions;
use super::batch::{Patterns, RowWriter};
use super::json::{self, ObjectJson, object};
use super::output;
use super::progress::ProgressDisplay;
use super::progress::generation_label;
use crate::analysis::{self, Kind, Report};
use crate::pattern::Pattern;
use crate::work::Options;

/// Say what a pattern is: a still life, an oscillator, a spaceship, and so on
#[derive(Args)]
#[command(after_help = "\
Examples:
  lifelab identify copperhead
  lifelab identify mystery.rle --effort 1e6 --json
  lifelab identify collection/*.rle --time 5")]
pub(super) struct IdentifyCommand {
    #[command(flatten)]
    patterns: Patterns,
    #[command(flatten)]
    search: AnalysisOptions,
}

#[derive(Serialize)]
struct IdentityJson<'a> {
    kind: String,
    period: Option<u64>,
    dx: Option<i128>,
    dy: Option<i128>,
    speed: Option<String>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    lifespan: Option<u64>,
    objects: Option<Vec<ObjectJson<'a>>>,
    heat: Option<f64>,
    min_population: Option<u64>,
    max_population: Option<u64>,
    r#mod: Option<u64>,
    width: Option<i128>,
    height: Option<i128>,
    rotor: Option<u128>,
    stator: Option<u128>,
    volatility: Option<f64>,
    strict_volatility: Option<f64>,
    mechanism: Option<String>,
    mechanism_period: Option<u64>,
    mechanism_speed: Option<&'a str>,
    heading: Option<String>,
    emits: Option<Vec<Emitted<'a>>>,
    min_rule: Option<String>,
    max_rule: Option<String>,
    reason: Option<String>,
}

#[derive(Serialize)]
struct Emitted<'a> {
    #[serde(flatten)]
    object: ObjectJson<'a>,
    heading: Option<String>,
}

fn as_json(report: &Report) -> IdentityJson<'_> {
    let (identity, measures, emission) =
        (&report.identity, report.measures.as_ref(), report.emission.as_ref());
    let anatomy = measures.and_then(|it| it.anatomy.as_ref());
    let emits = emission.into_iter().flat_map(|it| &it.emits);
    let emits = emits.map(|it| Emitted {
        object: object(&it.tally, None),
        heading: it.heading.map(|way| way.to_string()),
    });
    IdentityJson {
        kind: identity.kind().to_string(),
        period: identity.period(),
        dx: identity.shift().map(|shift| shift.x),
        dy: identity.shift().map(|shift| shift.y),
        speed: identity.speed(),
        apgcode: identity.apgcode(),
        name: identity.name(),
        lifespan: identity.lifespan(),
        objects: report.objects.as_ref().map(|all| all.iter().map(|it| object(it, None)).collect()),
        heat: measures.map(|it| it.heat),
        min_population: measures.map(|it| it.min_population),
        max_population: measures.map(|it| it.max_population),
        r#mod: measures.map(|it| it.modulus),
        width: measures.map(|it| it.envelope.width),
        height: measures.map(|it| it.envelope.height),
        rotor: anatomy.and_then(|it| it.rotor.population().to_u128()),
        stator: anatomy.and_then(|it| it.stator.population().to_u128()),
        volatility: anatomy.map(|it| it.volatility),
        strict_volatility: anatomy.map(|it| it.strict_volatility),
        mechanism: emission.map(|it| it.mechanism.to_string()),
        mechanism_period: emission.map(|it| it.period),
        mechanism_speed: emission.and_then(|it| it.speed.as_deref()),
        heading: emission.and_then(|it| Some(it.heading?.to_string())),
        emits: (identity.kind() == Kind::LinearGrowth).then(|| emits.collect()),
        min_rule: report.rule_range.as_ref().map(|it| it.min.to_string()),
        max_rule: report.rule_range.as_ref().map(|it| it.max.to_string()),
        reason: report.reason(),
    }
}

impl IdentifyCommand {
    pub fn execute(self) -> Result<()> {
        let (search, names) = (&self.search, self.search.names());
        let describe = |pattern: &Pattern, options: &Options| {
            let mut report = analysis::describe(pattern, search.effort, options);
            names.fill_in_report(&mut report, pattern.rule());
            report
        };
        let Some(argument) = self.patterns.single()? else {
            let row = |pattern: &Pattern, options: &Options, writer: &RowWriter| {
                let report = describe(pattern, options);
                writer.row(as_json(&report), || report.identity.to_string())
            };
            return self.patterns.print_rows(
                &search.pattern_options,
                &search.engine.options(),
                search.json,
                row,
            );
        };
        let (source, options) = search.load(argument)?;
        let progress = ProgressDisplay::start();
        let report = describe(
            &source.reading.pattern,
            &progress.showing(&self.patterns.limited(options), generation_label),
        );
        drop(progress);
        if search.json {
            return json::print(&as_json(&report));
        }
        output::print(&report.identity)?;
        if let Some(reason) = report.reason() {
            output::tell(reason);
            return Ok(());
        }
        report.identity.apgcode().map_or(Ok(()), output::print)?;
        report.details().iter().try_for_each(|detail| output::print(format_args!("  {detail}")))
    }
}
