//! guerrilla
