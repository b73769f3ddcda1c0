//! The pseudocode of the rules in force, with the lines that just ran.

use bully_lab::protocol::Line;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::browser::around;
use crate::hooks::use_ui;

const MARGIN_PX: i32 = 8;

#[component]
pub fn RulesPanel() -> Html {
    let (ui, list) = (use_ui(), use_node_ref());
    let session = ui.session();
    let (plan, told) = (session.player.sim().plan(), session.player.told().map(|(_, record)| record));
    let fired = told.and_then(|record| record.rule).map(|rule| rule.name);
    use_effect_with((list.clone(), fired), |(list, _)| _ = list.cast().and_then(reveal_fired_line));
    let line = |line: &Line| {
        let ran =
            told.filter(|record| record.rule.is_some_and(|rule| line.ran(rule, record.was, record.role)));
        let text = ui.say(line.text());
        let (trigger, action) = text.split_at(text.find(':').map_or(0, |colon| colon + 1));
        html! {
            <li class={if line.rule().is_some() { "rule" } else { "procedure" }} aria-current={ran.map(|_| "true")}>
                if let Some(record) = ran {
                    <span class="who">{ plan.id(record.process) }</span>
                }
                <b>{ trigger }</b>{ action }
            </li>
        }
    };
    html! {
        <>
            <h2>{ ui.say(&plan.scenario.variant_name()) }</h2>
            <ul class="pseudocode" ref={list}>{ for plan.spec().pseudocode.iter().map(line) }</ul>
        </>
    }
}

/// Scrolls the panel alone, where `scrollIntoView` would scroll the host page too.
fn reveal_fired_line(list: Element) -> Option<()> {
    let line: HtmlElement = list.query_selector(".rule[aria-current]").ok()??.unchecked_into();
    let panel = around(&list, ".panel")?;
    let lowest = line.offset_top() + line.offset_height() + MARGIN_PX - panel.client_height();
    panel.set_scroll_top(panel.scroll_top().max(lowest).min(line.offset_top() - MARGIN_PX));
    Some(())
}
