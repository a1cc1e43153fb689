package dev.duality.scene.draw;

/** What a layout needs to know of its painter. */
public record Look(Palette palette, Measure measure) {}
