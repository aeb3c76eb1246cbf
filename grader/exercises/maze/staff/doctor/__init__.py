"""Tests a maze suite with Explorers that are known to be faulty or correct."""
