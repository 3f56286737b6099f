//! chosen_men
