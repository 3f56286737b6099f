//! Every test that goes through the library's front door or the real binary. They are one
//! program, because linking is most of the cost of building a test.

mod campaign;
mod chosen_men;
mod conformance;
mod glory;
mod guerrilla;
mod jarania;
mod kit;
mod mail;
mod manual;
mod orders;
mod pictures;
mod saved;
mod secrecy;
