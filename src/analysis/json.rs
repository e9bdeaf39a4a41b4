//! The results of analysis serialise as the JSON that the commands print.

use serde::{Serialize, Serializer};

use super::describing::report::Report;
use super::objects::kind::Kind;
use super::objects::tally::Tally;
use super::settling::census::Census;

#[derive(Serialize)]
struct TallyJson<'a> {
    apgcode: &'a str,
    name: Option<&'a str>,
    count: u64,
    period: u64,
    speed: Option<String>,
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { apgcode, name, count, .. } = self;
        TallyJson {
            apgcode,
            name: *name,
            count: *count,
            period: self.period(),
            speed: self.speed(),
        }
        .serialize(serializer)
    }
}

#[derive(Serialize)]
struct CensusJson<'a> {
    lifespan: u64,
    population: Option<u128>,
    objects: &'a [Tally],
}

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        CensusJson {
            lifespan: self.lifespan,
            population: self.population.to_u128(),
            objects: &self.objects,
        }
        .serialize(serializer)
    }
}

#[derive(Serialize)]
struct ReportJson<'a> {
    kind: String,
    period: Option<u64>,
    dx: Option<i128>,
    dy: Option<i128>,
    speed: Option<String>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    lifespan: Option<u64>,
    objects: Option<&'a [Tally]>,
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
    emits: Option<Vec<EmittedJson<'a>>>,
    min_rule: Option<String>,
    max_rule: Option<String>,
    lanes: Option<f64>,
    delay: Option<f64>,
    reason: Option<String>,
}

#[derive(Serialize)]
struct EmittedJson<'a> {
    #[serde(flatten)]
    object: &'a Tally,
    heading: Option<String>,
}

fn report_json(report: &Report) -> ReportJson<'_> {
    let (identity, measures, emission) =
        (&report.identity, report.measures.as_ref(), report.emission.as_ref());
    let anatomy = measures.and_then(|it| it.anatomy.as_ref());
    let emits = emission.into_iter().flat_map(|it| &it.emits);
    let emits = emits.map(|it| EmittedJson {
        object: &it.tally,
        heading: it.heading.map(|way| way.to_string()),
    });
    ReportJson {
        kind: identity.kind().to_string(),
        period: identity.period(),
        dx: identity.shift().map(|shift| shift.x),
        dy: identity.shift().map(|shift| shift.y),
        speed: identity.speed(),
        apgcode: identity.apgcode(),
        name: identity.name(),
        lifespan: identity.lifespan(),
        objects: report.objects.as_deref(),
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
        lanes: report.bearing.and_then(|it| it.lanes),
        delay: report.bearing.map(|it| it.delay),
        reason: report.reason(),
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        report_json(self).serialize(serializer)
    }
}
