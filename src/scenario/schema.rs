//! The parts of the JSON Schema that come from the algorithms' definitions.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, json};

use super::{Ms, RuleChoice, Span};
use crate::algorithms::Algorithm;
use crate::names::Named;

impl JsonSchema for Algorithm {
    fn schema_name() -> Cow<'static, str> {
        "Algorithm".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": Self::all() })
    }
}

impl JsonSchema for RuleChoice {
    fn schema_name() -> Cow<'static, str> {
        "RuleChoice".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let presets: Vec<&str> = Self::presets().iter().map(|preset| preset.name).collect();
        let mut switches = Map::new();
        for switch in Self::switches() {
            let values = switch.words.map_or(
                json!({ "type": ["boolean", "null"] }),
                |[off, on]| json!({ "enum": [off, on, null] }),
            );
            switches.insert(switch.name.into(), values);
        }
        json_schema!({
            "description": "A preset, or switches laid over the defaults.",
            "anyOf": [
                { "type": "string", "enum": presets },
                { "type": "object", "properties": switches, "additionalProperties": false },
            ],
        })
    }
}

pub fn timing(generator: &mut SchemaGenerator) -> Schema {
    let mut timeouts = Map::new();
    for setting in Algorithm::gather(Algorithm::all(), |definition| definition.timeouts) {
        let length = match setting.may_be_range {
            true => generator.subschema_for::<Option<Span>>(),
            false => generator.subschema_for::<Option<Ms>>(),
        };
        timeouts.insert(setting.name.into(), length.to_value());
    }
    json_schema!({ "type": "object", "properties": timeouts, "additionalProperties": false })
}

pub fn kind(_: &mut SchemaGenerator) -> Schema {
    let names: Vec<&str> = Algorithm::all_kinds().into_iter().map(|kind| &*kind.label.name).collect();
    json_schema!({ "type": "string", "enum": names })
}
