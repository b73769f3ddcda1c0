//! The dialogs that take something out of the page.

mod bank;
mod export;
mod output;
mod share;

use bully_lab::names::named;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use self::bank::BankForm;
use self::export::ExportForm;
use self::share::ShareForm;
use crate::hooks::use_ui;
use crate::icons;
use crate::widgets::button::Button;
use crate::widgets::text::Notice;

named! {
    pub enum Dialog {
        Share = "share",
        Export = "export",
        Bank = "bank",
    }
}

#[derive(PartialEq, Properties)]
pub struct ModalProps {
    pub dialog: Dialog,
    pub on_close: Callback<()>,
}

/// The browser keeps the focus inside it, and gives it back when it is closed.
#[component]
pub fn Modal(&ModalProps { dialog, ref on_close }: &ModalProps) -> Html {
    let (ui, node) = (use_ui(), use_node_ref());
    use_effect_with(node.clone(), |node| {
        _ = node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal())
    });
    let closed = node.clone();
    let close = Callback::from(move |()| _ = closed.cast::<HtmlDialogElement>().map(|dialog| dialog.close()));
    let title = ui.name_of("dialog", dialog);
    let form = match dialog {
        Dialog::Share => html! { <ShareForm /> },
        Dialog::Export => html! { <ExportForm /> },
        Dialog::Bank => html! { <BankForm /> },
    };
    html! {
        <dialog ref={node} aria-label={title.clone()} onclose={on_close.reform(|_| ())}>
            <div class="row dialog-top">
                <h2 class="grow">{ title }</h2>
                <Button class="quiet" icon={icons::CLOSE} label={ui.t("close")} onclick={close} />
            </div>
            { form }
            <Notice />
        </dialog>
    }
}
