"""Panels: functions that draw one chart with a Pen. Each serves viewers, figures and exports."""
