//! The pseudocode of the rules in force, with the lines that just ran.

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::dom::{Tag, div, tag};
use crate::lab::{Lab, Ui};
use bully_lab::protocol::Line;

pub fn view(ui: Ui) -> Tag {
    let (plan, told) = (ui.sim().plan(), ui.player().told().map(|(_, record)| record));
    let line = |line: Line| {
        let ran = told.filter(|record| record.rule.is_some_and(|rule| line.ran(rule, record.role)));
        let text = ui.say(line.text());
        let (trigger, action) = text.split_at(text.find(':').map_or(0, |colon| colon + 1));
        let who = ran.map(|record| tag("span", "who").text(&plan.id(record.process).to_string()));
        let item = tag("li", if matches!(line, Line::Rule(..)) { "rule" } else { "procedure" });
        item.attr_if(ran.is_some(), "aria-current", "true")
            .maybe(who)
            .child(tag("b", "").text(trigger))
            .text(action)
    };
    let heading = tag("h2", "").text(&ui.say(&plan.scenario.variant_name()));
    div("")
        .child(heading)
        .child(tag("ul", "pseudocode").list(&mut plan.protocol.pseudocode().into_iter().map(line)))
}

/// Scrolls the panel, and never the host page, when another line has fired.
pub fn reveal_fired_line(lab: &Lab) {
    const REVEALED: &str = "data-revealed";
    let (Some(line), Some(panel)) = (lab.find(".rule[aria-current]"), lab.find(".panel")) else { return };
    let (line, text) = (line.unchecked_ref::<HtmlElement>(), line.text_content());
    if panel.get_attribute(REVEALED) != text {
        _ = panel.set_attribute(REVEALED, &text.unwrap_or_default());
        let lowest = line.offset_top() + line.offset_height() + 8 - panel.client_height();
        panel.set_scroll_top(panel.scroll_top().max(lowest).min(line.offset_top() - 8));
    }
}
