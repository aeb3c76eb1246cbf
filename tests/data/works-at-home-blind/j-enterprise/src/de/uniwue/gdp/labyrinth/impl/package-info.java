/** Strategies. */
package de.uniwue.gdp.labyrinth.impl;
