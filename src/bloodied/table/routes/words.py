"""The game's words, for the GM's tools to offer."""

from fastapi import APIRouter, Depends

from bloodied.model.conditions import CONDITIONS
from bloodied.model.words import DAMAGE_TYPES, SKILLS
from bloodied.table.routes.access import the_gm

router = APIRouter(dependencies=[Depends(the_gm)])


@router.get("/words")
def words() -> dict[str, list[str]]:
    conditions = [name for name in CONDITIONS if " " not in name and name != "dying"]
    return {"conditions": conditions, "damage_types": [*DAMAGE_TYPES], "skills": [*SKILLS]}
