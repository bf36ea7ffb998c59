"""The rule behind each refusal, by the key that `Refused.rule` gives."""

_CONDITIONS = {
    "blinded": "A blinded creature grants combat advantage and takes -10 to Perception. To it"
    " everything has total concealment.",
    "dazed": "A dazed creature takes one standard, move or minor action a turn, and free actions."
    " It takes no immediate or opportunity actions, cannot flank, and grants combat advantage."
    " An action point still buys it an action.",
    "deafened": "A deafened creature cannot hear, and takes -10 to Perception.",
    "dominated": "A dominated creature is dazed. Whoever dominates it chooses its one action, from"
    " its at-will powers.",
    "dying": "A hero at 0 hit points or fewer is unconscious and makes a death save at the end of"
    " each turn. Three failures kill it, as does falling to minus its bloodied value. Healing"
    " counts up from 0 and ends the condition.",
    "grabbed": "A grabbed creature is immobilized. The grab ends when it escapes or is released,"
    " when the grabber can take no actions, or when the two are parted beyond the grab's range.",
    "helpless": "A helpless creature grants combat advantage, and is open to a coup de grace.",
    "immobilized": "An immobilized creature cannot leave its space by its own effort. It can"
    " teleport, and can be pushed, pulled or slid.",
    "marked": "A marked creature takes -2 to any attack that leaves out whoever marked it. A new"
    " mark replaces the old.",
    "petrified": "A petrified creature takes no actions, is unaware of its surroundings, and"
    " resists 20 of all damage. In most rulesets it is unconscious too.",
    "prone": "A prone creature moves only by crawling, standing up or teleporting. It takes -2 to"
    " attacks, grants combat advantage to melee attacks, and has +2 to defenses against ranged"
    " attacks from enemies that are not adjacent. Standing up needs a free square.",
    "rattled": "A rattled creature takes -2 to attacks.",
    "restrained": "A restrained creature can neither move nor be forced to, though it can"
    " teleport. It takes -2 to attacks and grants combat advantage.",
    "slowed": "A slowed creature's speed is 2 squares, counting those that it has already moved.",
    "squeezing": "A squeezing creature moves at half speed, takes -5 to attacks and grants combat"
    " advantage.",
    "stunned": 'A stunned creature takes no actions of any kind, except powers that need "no'
    ' action". It cannot flank, and grants combat advantage.',
    "surprised": "A surprised creature takes no actions until the surprise round is over, and"
    " grants combat advantage.",
    "unconscious": "An unconscious creature takes no actions, falls prone, is helpless and takes"
    " -5 to all defenses.",
    "weakened": "A weakened creature's attacks deal half damage. Ongoing damage is not halved.",
    "unable to do that": "An effect on the creature forbids it, for as long as that lasts.",
    "unable to heal": "While this lasts the creature regains no hit points.",
    "unable to shift": "While this lasts the creature cannot shift. It can move in other ways.",
    "unable to react": "While this lasts the creature takes no immediate or opportunity actions.",
    "unable to act": "While this lasts the creature takes no actions.",
    "unable to attack": "While this lasts the creature uses no attack powers.",
    "unable to make opportunity attacks": "While this lasts the creature takes no opportunity"
    " actions. It keeps its immediate action.",
    "unable to gain combat advantage": "While this lasts nothing gives the creature combat"
    " advantage.",
    "unable to use limited powers": "While this lasts the creature has only its at-will powers,"
    " and spends no action point.",
    "unable to stand": "While this lasts a prone creature cannot stand up. It can crawl.",
    "unable to teleport": "While this lasts the creature cannot teleport.",
    "unable to take immediate actions": "While this lasts the creature takes no interrupts or"
    " reactions. It can still make opportunity attacks.",
    "unable to charge": "While this lasts the creature cannot charge.",
    "unable to spend surges": "While this lasts the creature spends no healing surge.",
    "unable to take standard actions": "While this lasts the creature takes no standard action."
    " It can still trade one for a move or a minor action.",
    "unable to take move actions": "While this lasts the creature takes no move action.",
    "unable to make saving throws": "While this lasts the creature makes no saving throw to end"
    " an effect.",
    "unable to make melee attacks": "While this lasts the creature uses no melee attack power.",
    "unable to make ranged attacks": "While this lasts the creature uses no ranged attack power.",
    "held to basic attacks": "While this lasts the creature's only attacks are basic attacks.",
    "standing still": "The creature has given up moving for now, in return for a power's benefit.",
    "helpless against a foe": "The creature counts as helpless to whoever imposed this, and grants"
    " that one combat advantage.",
    "no obstacle to a foe": "Whoever imposed this can move through the creature's space.",
    "unable to attack a foe": "The creature cannot attack whoever imposed this.",
    "unable to see a foe": "Whoever imposed this is invisible to the creature.",
    "unable to single out a foe": "The creature can attack whoever imposed this only with an"
    " attack that has another target too.",
    "unable to make opportunity attacks on a foe": "The creature makes no opportunity attacks on"
    " whoever imposed this.",
    "unable to resist": "While this lasts the creature's resistances and immunities do not count.",
    "sharing space": "The creature can enter and stay in others' spaces, and they in its.",
    "shooting safely": "The creature's ranged and area powers provoke no opportunity attacks.",
    "swallowed": "A swallowed creature is grabbed. It has line of effect only to whoever swallowed"
    " it, and nobody else has any to it.",
    "removed from play": "A creature removed from play takes no actions, and nothing reaches or"
    " moves it until it returns.",
    "heavily obscured": "A heavily obscured creature has concealment from those next to it, and"
    " total concealment from the rest.",
    "phasing": "A phasing creature ignores difficult terrain and moves through obstacles and"
    " creatures, but must stop in a free space.",
    "flying": "A flying creature passes over difficult terrain, hazards, pits and creatures.",
    "passing through enemies": "The creature can move through its enemies' spaces, but must stop"
    " in a free one.",
    "shifting freely": "Whenever the creature walks it shifts instead, and so provokes nothing.",
    "staying hidden": "The attack that the creature is making does not give it away.",
    "in cover": "Attacks against a creature in cover take -2.",
    "in superior cover": "Attacks against a creature in superior cover take -5.",
    "elusive": "An elusive creature's movement provokes no opportunity attacks.",
    "transformed": "The creature is in another form. What that changes is for the GM to say.",
    "threatening reach": "A creature with threatening reach makes opportunity attacks against"
    " anyone within its melee reach, adjacent or not.",
    "totally concealed": "A totally concealed creature cannot be seen, even with truesight. Melee"
    " and ranged attacks against it take -5.",
    "concealed": "Melee and ranged attacks against a concealed creature take -2.",
    "hidden": "Enemies do not know where a hidden creature is, and grant it combat advantage. It"
    " is found when it attacks, when it has no cover or concealment left, or by Perception.",
    "insubstantial": "An insubstantial creature takes half damage.",
    "invisible": "An invisible creature has total concealment, and combat advantage against those"
    " that cannot see it.",
    "sure-footed": "A sure-footed creature ignores difficult terrain.",
}

_ACTIONS = {
    "slots": "A turn has one standard, one move and one minor action. A standard action can be"
    " traded for a move, and either for a minor, never the other way. The cheapest slot pays.",
    "turn": "Standard, move and minor actions are taken on a creature's own turn. Free actions can"
    " be taken on anyone's, between actions, unless the card says whose turn it must be.",
    "own turn": "Immediate and opportunity actions answer what others do. A creature can take"
    " neither on its own turn.",
    "immediate action": "A creature has one immediate action a round, for an interrupt or a"
    " reaction. It returns at the start of the creature's turn. Some rulesets make opportunity"
    " attacks use it too.",
    "opportunity action": "A creature has one opportunity action on each other creature's turn.",
    "free action": "A free action uses no slot, but a ruleset may limit how many a creature takes"
    " in a turn, and how many of them are attacks. A granted attack counts as one.",
    "action point": "An action point is spent on one's own turn, once an encounter (by a solo"
    " monster, once a round), and never in a surprise round.",
    "uses": "An at-will power can always be used. An encounter power returns after a short rest,"
    " a daily power after a long one, and a recharge power on a d6 at the start of its user's"
    " turn.",
    "triggers": "A power with a trigger is offered when the trigger happens, and only then: an"
    " interrupt before it, a reaction after it. A trait applies by itself.",
    "requirements": "A power can be used only while its Requirement line is true.",
    "surprise": "In a surprise round, those who are not surprised take one standard, move or minor"
    " action, and any free actions.",
    "sustain": "An effect with a Sustain line is kept for another turn by paying that action, once"
    " a turn, on its maker's turn, starting with the turn after it was made.",
    "ready": "Readying takes a standard action, and names a standard, move or minor action and a"
    " trigger. When the trigger comes the action is offered as an immediate action, and its user"
    " moves in the order to just before whoever set it off.",
    "delay": "A creature that has not yet acted can delay. It resumes before any later turn in"
    " which nothing has been done yet, and keeps that place. If its own turn comes round first,"
    " the delayed one is lost.",
    "charge": "A charge moves up to the creature's speed, nearer the target with each step, and"
    " ends in a melee basic attack. The ruleset's card says how far it must go, and whether"
    " anything but free actions may follow.",
    "countermeasures": "A trap's card may say that so many failed checks put an end to the attempt."
    " Those who fail so often must find another way.",
    "out of the fight": "A creature that is dead, knocked out, has fled or has surrendered takes"
    " no more actions.",
}

_POSITIONS = {
    "targets": "A power's Target line says how many creatures it takes, on which side, and what"
    " must be true of them. The dead and those who have fled cannot be targets.",
    "range": "A target must be within the power's reach, range or area. Distance is counted"
    " between the nearest squares of two spaces, and a diagonal is one square.",
    "line of effect": "A power needs an unblocked line from its origin to its target. Walls and"
    " closed doors block it; creatures do not.",
    "areas": "A close burst surrounds its user. A blast is a square that touches its user's space,"
    " and is named by its top left square. An area burst surrounds a square within range.",
    "movement": "Each square entered costs one square of movement, diagonals too, and difficult"
    " terrain one more. A mover cannot cut a wall's corner. It can pass allies, and enemies that"
    " are helpless or two sizes apart, but must end in a free space. Each square of a push is"
    " farther from its source, and each square of a pull nearer.",
    "teleporting": "A teleport goes to a free space within range that can be seen. It ignores"
    " what lies between, and does not provoke.",
    "doors": "A creature opens or closes a door that is next to it. A door cannot close on anyone.",
    "hiding": "Hiding needs cover or concealment from every enemy. A hidden enemy is found with a"
    " Perception check against its Stealth result.",
    "conjurations": "A conjuration stands in an unoccupied square and has no turn: its owner's"
    " actions move it, and some of its owner's powers reach from it.",
    "mounts": "A creature can get on a willing mount or vehicle next to it. The two then share"
    " the rider's turn and actions, and move at the mount's speed. A passenger does not steer.",
    "no map": "In a fight with no map, the miniatures on the table say where everyone is. The"
    " referee asks what it needs to know, and has no squares.",
}

_THINGS = {
    "hands": "A creature has two hands. Picking up or retrieving an item needs enough of them"
    " free, and a potion must be in hand to be drunk. Picking up reaches an adjacent square.",
    "weapons": "A weapon power uses a weapon in its user's hands, and a ranged one needs a weapon"
    " that shoots or can be thrown.",
    "healing": "Healing stops at a creature's maximum hit points. A healing surge restores a"
    " quarter of that, and a creature has only so many a day.",
    "objects": "A creature in or next to an object's squares can use the object's actions, and pays"
    " for them itself. A limit on their uses is the object's, whoever uses it.",
    "things": "An object, a trap or a zone is part of the map. Only an attack can harm one."
    " The GM can reveal it, set it off or remove it.",
    "dice": "A die shows a whole number from 1 to its number of sides.",
}

_THE_TABLE = {
    "names": "Creatures, powers, items and squares go by their names, in any letter case. A square"
    " is its column's letter and its row's number: a1 is the top left.",
    "choices": "When a power leaves a choice, the answer must be among those that are listed.",
    "waiting": "An action is finished before another begins. While the referee waits for a choice,"
    " only that choice or a ruling by the GM is taken.",
    "seats": "A player acts only for the heroes that they have claimed. The GM can act for anyone.",
    "fog": "Players know only the squares that the party has seen. A move can go beyond them.",
    "stale": "An answer counts only for the moment that its page was showing.",
    "undo": "Undo takes back choices, as far as the start of the fight. The dice are taken back"
    " too, so the same action rolls the same again.",
    "reinforcements": "A reinforcement is off the field until its round begins, or until the GM"
    " places it. Its side is not beaten while it is yet to come.",
    "over": "Once the GM has ended the fight, nothing more happens in it.",
}

RULES = _CONDITIONS | _ACTIONS | _POSITIONS | _THINGS | _THE_TABLE
