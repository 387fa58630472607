"""Stages that mark what articles say: roles, times, figures, references, cuts and copies."""
