//! The pseudocode of the rules in force, with the lines that just ran.

use bully_lab::protocol::Line;
use yew::prelude::*;

use crate::browser::reveal;
use crate::hooks::use_ui;

#[component]
pub fn RulesPanel() -> Html {
    let ui = use_ui();
    let session = ui.session();
    let (plan, told) = (session.player.sim().plan(), session.player.told().map(|(_, record)| record));
    let fired = told.and_then(|record| record.rule).map(|rule| rule.name);
    let lab = ui.lab.clone();
    use_effect_with(fired, move |_| _ = lab.find(".rule[aria-current]").map(|line| reveal(&line, ".panel")));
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
            <ul class="pseudocode" >{ for plan.spec().pseudocode.iter().map(line) }</ul>
        </>
    }
}
