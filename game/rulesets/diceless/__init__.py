"""Diceless: Characteristics, Luck and a throw that moves the sum by one."""
