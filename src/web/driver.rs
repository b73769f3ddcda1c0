//! One `setTimeout` wakes the player for its next deadline; `requestAnimationFrame` only paints.
//! While paused or out of sight there is neither.

use std::rc::Rc;

use gloo_render::{AnimationFrame, request_animation_frame};
use gloo_timers::callback::Timeout;
use web_sys::{CustomEvent, CustomEventInit};

use super::lab::{Lab, State};
use super::mount::Mount;
use super::{document, real_ms};
use bully_lab::scenario::json::{Json, to_text};
use bully_lab::scenario::{Id, Ms};
use bully_lab::text::describe;

const SLICE_MS: f64 = 8.0;
/// At high speed, roles are repainted no faster than this, so that nothing flashes three times a second.
const CALM_REPAINT_MS: f64 = 340.0;
/// With no message in flight only slow things move, and this many paintings in a hop are enough.
const QUIET_PAINTS_PER_HOP: f64 = 20.0;
const ANNOUNCE_EVERY_MS: f64 = 5_000.0;

#[derive(Default)]
pub struct Driver {
    pub mount: Option<Mount>,
    pub is_off_screen: bool,
    timer: Option<Timeout>,
    frame: Option<AnimationFrame>,
    /// How the run stood at the last full render, and the real time of that.
    rendered: ((u32, Ms, bool), f64),
    /// The simulated time of the last frame that was painted.
    painted_clock: f64,
    announced_at: f64,
    /// The event number and the leader that listeners last heard of.
    reported: Option<(u32, Option<Id>)>,
}

impl Driver {
    pub fn stop(&mut self) {
        (self.timer, self.frame) = (None, None);
    }

    fn is_in_sight(&self) -> bool {
        self.mount.is_some() && !self.is_off_screen && !document().hidden()
    }
}

/// Changes whenever more than the moving parts need painting.
fn appearance(state: &State) -> (u32, Ms, bool) {
    let (player, sim) = (&state.session.player, state.session.player.sim());
    (sim.steps(), sim.now() / sim.plan().hop_ms(), player.is_moving())
}

impl Lab {
    /// Gives the player one slice of real time.
    fn advance(&self) -> Option<f64> {
        let (state, started) = (&mut *self.state.borrow_mut(), real_ms());
        let is_watched = self.driver.borrow().is_in_sight() && state.shows_stage() && state.dialog.is_none();
        let player = &mut state.session.player;
        if !is_watched {
            player.doze();
        }
        let delay = player.wake(started, &mut || real_ms() - started < SLICE_MS);
        delay.filter(|_| is_watched || player.is_busy())
    }

    pub fn catch_up(&self) {
        if self.state.borrow().session.player.is_moving() {
            self.advance();
        }
    }

    pub fn wake(self: &Rc<Self>, is_changed: bool) {
        let was_busy = self.state.borrow().session.player.is_busy();
        let (delay, lab) = (self.advance(), Rc::clone(self));
        let is_mounted = self.driver.borrow().mount.is_some();
        let timer = delay
            .filter(|_| is_mounted)
            .map(|delay| Timeout::new(delay.ceil() as u32, move || lab.wake(false)));
        self.driver.borrow_mut().timer = timer;
        if is_changed || was_busy || delay.is_none() {
            self.render(true);
        }
        self.keep_painting();
        self.keep_address();
        self.tell_listeners();
    }

    fn keep_painting(self: &Rc<Self>) {
        let (state, mut driver) = (self.state.borrow(), self.driver.borrow_mut());
        let is_stale = appearance(&state) != driver.rendered.0;
        let is_gliding = state.session.player.is_moving() && state.session.animates;
        if driver.timer.is_none() || !driver.is_in_sight() || !(is_stale || is_gliding) {
            driver.frame = None;
        } else if driver.frame.is_none() {
            let lab = Rc::clone(self);
            driver.frame = Some(request_animation_frame(move |_| lab.paint()));
        }
    }

    fn paint(self: &Rc<Self>) {
        let (needs_all, has_moved) = {
            let (state, mut driver, now) = (self.state.borrow(), self.driver.borrow_mut(), real_ms());
            let (player, (shown, shown_at)) = (&state.session.player, driver.rendered);
            let may_flash = player.speed() > 3.0 * player.usual_speed() && now - shown_at < CALM_REPAINT_MS;
            let is_quiet = player.sim().in_flight_count() == 0 && player.rival().is_none();
            let clock = player.clock(now);
            let hops = (clock - driver.painted_clock).abs() / f64::from(player.sim().plan().hop_ms());
            let has_moved = !is_quiet || hops * QUIET_PAINTS_PER_HOP >= 1.0;
            driver.frame = None;
            if has_moved {
                driver.painted_clock = clock;
            }
            (appearance(&state) != shown && !may_flash, has_moved)
        };
        if needs_all || has_moved {
            self.render(needs_all);
        }
        self.keep_painting();
    }

    /// Renders everything, or only the parts that move.
    pub fn render(&self, all: bool) {
        let (mut state, mut driver) = (self.state.borrow_mut(), self.driver.borrow_mut());
        if all {
            let now = real_ms();
            driver.rendered = (appearance(&state), now);
            let player = &state.session.player;
            if !player.is_moving() || now - driver.announced_at > ANNOUNCE_EVERY_MS {
                let sentences = [player.narration(), describe::status(player.sim())];
                let is_narrated = state.has_transport() && !player.is_busy();
                state.announcement =
                    if is_narrated { state.lang().say_all(&sentences) } else { String::new() };
                driver.announced_at = now;
            }
        }
        driver.mount.iter().for_each(|mount| mount.app.repaint(all));
    }

    fn tell_listeners(&self) {
        let (steps, leader, time) = {
            let (state, sim_id) = (self.state.borrow(), |sim: &bully_lab::sim::Sim| {
                sim.leader().map(|rank| sim.plan().id(rank))
            });
            let player = &state.session.player;
            if player.is_busy() {
                return;
            }
            (player.sim().steps(), sim_id(player.sim()), player.sim().now())
        };
        let Some(before) = self.driver.borrow_mut().reported.replace((steps, leader)) else { return };
        let detail = || {
            format!(
                "{{\"time\":{time},\"steps\":{steps},\"leader\":{}}}",
                leader.map_or("null".into(), |id| id.to_string())
            )
        };
        for (name, is_due) in [("bully-step", before.0 != steps), ("bully-leader", before.1 != leader)] {
            if is_due {
                self.emit(name, &detail());
            }
        }
    }

    pub fn emit_error(&self, message: String) {
        self.emit("bully-error", &to_text(&Json::Object(vec![("message".into(), Json::Text(message))])));
    }

    /// Listeners may call the element's methods, so nothing may be borrowed here.
    fn emit(&self, name: &str, detail_json: &str) {
        let options = CustomEventInit::new();
        options.set_bubbles(true);
        options.set_detail(&js_sys::JSON::parse(detail_json).unwrap_or_default());
        if let Ok(event) = CustomEvent::new_with_event_init_dict(name, &options) {
            _ = self.host.dispatch_event(&event);
        }
    }
}
