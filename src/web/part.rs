//! The one Yew component: a view function over the lab.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::JsValue;
use web_sys::Element;
use yew::html::Scope;
use yew::virtual_dom::VChild;
use yew::{AppHandle, Component, Context, Html, Properties};

use super::dom::Tag;
use super::lab::{Lab, Ui};
use super::{app, document, mount, real_ms, stage};

type Render = fn(Ui) -> Tag;

thread_local! {
    /// Yew never frees the listeners of an app that is destroyed, so apps are emptied and used again.
    static SPARE: RefCell<Vec<(Element, AppHandle<Part>)>> = RefCell::default();
}

/// The Yew app of one lab.
pub struct App {
    tree: Option<(Element, AppHandle<Part>)>,
    /// The parts that are painted every frame.
    moving: RefCell<Vec<(Rc<()>, Scope<Part>)>>,
}

impl App {
    pub fn new(lab: &Rc<Lab>) -> Result<Self, JsValue> {
        let props = Props { lab: Some(Rc::clone(lab)), render: app::view, is_moving: false };
        let (container, handle) = match SPARE.with_borrow_mut(Vec::pop) {
            Some((container, mut handle)) => {
                handle.update(props);
                (container, handle)
            }
            None => {
                let container = document().create_element("div")?;
                (container.clone(), yew::Renderer::<Part>::with_root_and_props(container, props).render())
            }
        };
        lab.root.append_child(&container)?;
        Ok(Self { tree: Some((container, handle)), moving: RefCell::default() })
    }

    pub fn repaint(&self, all: bool) {
        if all {
            self.tree.iter().for_each(|(_, handle)| handle.send_message(()));
        } else {
            self.moving.borrow().iter().for_each(|(_, part)| part.send_message(()));
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        if let Some((container, mut handle)) = self.tree.take() {
            container.remove();
            handle.update(Props { lab: None, render: app::view, is_moving: false });
            SPARE.with_borrow_mut(|spare| spare.push((container, handle)));
        }
    }
}

/// Holds its own identity.
struct Part(Rc<()>);

#[derive(Properties)]
struct Props {
    lab: Option<Rc<Lab>>,
    render: Render,
    is_moving: bool,
}

/// The lab changes without Yew's knowledge, so a part is always rendered with its parent.
impl PartialEq for Props {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

impl Props {
    fn with_moving(&self, change: impl FnOnce(&mut Vec<(Rc<()>, Scope<Part>)>)) {
        if let Some(lab) = self.lab.as_ref().filter(|_| self.is_moving)
            && let Some(mount) = &lab.driver.borrow().mount
        {
            change(&mut mount.app.moving.borrow_mut());
        }
    }
}

impl Component for Part {
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let identity = Rc::default();
        context.props().with_moving(|parts| parts.push((Rc::clone(&identity), context.link().clone())));
        Self(identity)
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { lab: Some(lab), render, .. } = context.props() else { return Html::default() };
        let state = &*lab.state.borrow();
        if !state.has_lang() {
            return Html::default();
        }
        let player = &state.session.player;
        let clock = if state.session.animates { player.clock(real_ms()) } else { player.sim().now().into() };
        // The key keeps an app that is used again from taking over the last lab's elements.
        render(Ui { lab, state, lang: state.lang(), clock })
            .key(&(Rc::as_ptr(lab) as usize).to_string())
            .into()
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let Props { lab: Some(lab), is_moving, .. } = context.props() else { return };
        if *is_moving { stage::show_dots(lab) } else { mount::after_render(lab) }
    }

    fn destroy(&mut self, context: &Context<Self>) {
        context.props().with_moving(|parts| parts.retain(|(identity, _)| !Rc::ptr_eq(identity, &self.0)));
    }
}

impl Ui<'_> {
    /// A part that is painted every frame, without the rest.
    pub fn moving(self, render: Render) -> Html {
        VChild::<Part>::new(Props { lab: Some(Rc::clone(self.lab)), render, is_moving: true }, None).into()
    }
}
