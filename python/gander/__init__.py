"""A PDDL planner that learns its own heuristic. The unified-planning engine is in `gander.up`."""

from gander import _core
from gander._calls import GanderError, find_model, shipped_models
from gander._features import Features, features
from gander._planning import Plan, PlanResult, Status, Verdict, plan, validate
from gander._training import TrainedModel, train

__version__ = _core.version

__all__ = [
    "Features",
    "GanderError",
    "Plan",
    "PlanResult",
    "Status",
    "TrainedModel",
    "Verdict",
    "features",
    "find_model",
    "plan",
    "shipped_models",
    "train",
    "validate",
]
