//! What changes in every frame: the messages in flight, and the timers.

use std::rc::Rc;

use bully_lab::figure::Drawing;
use bully_lab::figure::dots::Dots;
use bully_lab::figure::layout::{Layout, MOST_SHAPES};
use bully_lab::figure::nodes;
use bully_lab::figure::svg::number;
use bully_lab::figure::traffic::Scene;
use bully_lab::player::session::{Selection, Session};
use bully_lab::sim::Plan;
use bully_lab::sim::history::History;
use bully_lab::text::Lang;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};
use yew::prelude::*;

use crate::hooks::{use_clock, use_ui};
use crate::picture::picture;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Own,
    Rival,
}

impl Side {
    pub fn history(self, session: &Session) -> &History {
        let rival = session.player.rival().filter(|_| self == Self::Rival);
        rival.map_or(session.player.history(), |(_, rival)| rival)
    }
}

/// Where one run's processes stand.
pub struct Set {
    pub side: Side,
    pub plan: Rc<Plan>,
    pub layout: Layout,
}

impl PartialEq for Set {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Set {
    /// With more processes they are dots, and have no controls of their own.
    pub fn has_shapes(&self) -> bool {
        self.layout.places.len() <= MOST_SHAPES
    }

    /// `None` if the run has been replaced since this was laid out.
    pub fn scene<'a>(&'a self, session: &'a Session, clock: f64, lang: Lang) -> Option<Scene<'a>> {
        let (sim, shows_detection) = (self.side.history(session).sim(), session.view.shows_detection);
        let selected = match session.selection {
            Some(Selection::Message(id)) if self.side == Side::Own => Some(id),
            _ => None,
        };
        Rc::ptr_eq(sim.plan(), &self.plan).then_some(Scene {
            sim,
            layout: &self.layout,
            clock,
            lang,
            shows_detection,
            selected,
        })
    }
}

#[derive(PartialEq, Properties)]
pub struct MovingProps {
    pub set: Rc<Set>,
}

#[component]
pub fn Moving(MovingProps { set }: &MovingProps) -> Html {
    let (ui, clock, canvas, dots) = (use_ui(), use_clock(), use_node_ref(), use_mut_ref(Dots::default));
    let (node, painted) = (canvas.clone(), Rc::clone(&dots));
    use_effect(move || _ = node.cast().map(|canvas| show(&painted.borrow(), &canvas)));
    let session = ui.session();
    let Some(scene) = set.scene(&session, clock, ui.lang) else { return Html::default() };
    let (size, is_crowded) = (set.layout.size, scene.is_crowded());
    let mut layers = vec![Drawing::new(size)];
    if set.has_shapes() {
        nodes::timers(&mut layers[0], scene.sim, &set.layout, clock);
        scene.deaths(&mut layers[0], set.side.history(&session).trace());
    }
    if is_crowded {
        dots.borrow_mut().paint(&scene, ui.palette);
    } else {
        layers.extend(scene.draw());
    }
    html! {
        <div class="moving">
            if is_crowded {
                <canvas ref={canvas} width={number(size.x)} height={number(size.y)} aria-hidden="true" />
            }
            { picture(layers, ui.palette) }
        </div>
    }
}

fn show(dots: &Dots, canvas: &HtmlCanvasElement) -> Result<(), JsValue> {
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.unwrap_or_default().unchecked_into();
    let image = ImageData::new_with_u8_clamped_array(Clamped(dots.bytes()), dots.width() as u32)?;
    context.put_image_data(&image, 0.0, 0.0)
}
