//! The program, driven as users drive it.

mod arena;
mod authoring;
mod bad_input;
mod cases;
mod faults;
mod grading;
mod gtp;
mod javascript;
mod openings;
mod plugins;
mod python;
mod records;
mod sandbox;
mod slurm;
mod statistics;
mod stock;
mod tournaments;
