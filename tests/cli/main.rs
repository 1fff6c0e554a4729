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
mod kernels;
mod openings;
mod plugins;
mod python;
mod records;
mod review;
mod sandbox;
mod serve;
mod slurm;
mod solving;
mod statistics;
mod stock;
mod tournaments;
mod web;
