//! The program, driven as users drive it.

mod arena;
mod authoring;
mod bad_input;
mod cases;
mod champion;
mod faults;
mod grading;
mod gtp;
mod javascript;
mod openings;
mod plugins;
mod python;
mod records;
mod release;
mod review;
mod sandbox;
mod serve;
mod server;
mod slurm;
mod solving;
mod statistics;
mod stock;
mod tournaments;
mod web;
