"""What each combatant can do in a fight."""

from tor_desktop.editions.second import gear
from tor_desktop.editions.second.play import attacks, blows, combat, riding
from tor_desktop.editions.second.play.adversaries import Adversary, Weapon
from tor_desktop.editions.second.play.attempts import is_inspired_in_the_fight, ridden
from tor_desktop.editions.second.play.fight import Blow, CombatEffect, Fight, Foe
from tor_desktop.editions.second.play.preparing import BeginPrepared
from tor_desktop.editions.second.play.tables import Special, Stance
from tor_desktop.editions.second.state import MOUNTS, Hero, SecondGame
from tor_desktop.editions.second.views.powers import defiances, power_ways
from tor_desktop.editions.second.views.rolls import attempt_offer, song_offers, waiting
from tor_desktop.rules.play import melee
from tor_desktop.rules.play.fight import SharedEffect, heroes_fighting
from tor_desktop.rules.play.onset import ambush_skill
from tor_desktop.rules.play.weapons import is_at_a_distance
from tor_desktop.rules.powers.combat import is_open_to
from tor_desktop.rules.terms import Term
from tor_desktop.rules.words import signed
from tor_desktop.sheet.building import asking, hero_field
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.forms import Field, Form, options_of
from tor_desktop.sheet.pages import Page
from tor_desktop.views.play.adversaries import AdversaryFields
from tor_desktop.views.play.fight import fight_page, page_for_players
from tor_desktop.views.play.fight_views import (
    FightViews,
    doing,
    foe_attack_form,
    foe_field,
    foe_protection,
    landing_offers,
    onset_form,
)
from tor_desktop.views.play.powers import usable_now
from tor_desktop.views.play.rolls import among, choice, feat_field, skill_field, toggle


def _opening(game: SecondGame) -> Form:
    riders = options_of({hero.id: hero for hero in game.heroes if ridden(game, hero)})
    own = [Field("riders", "On horseback", "several", (), riders)] if riders else []
    if game.uses(MOUNTS):
        own.append(choice("ground", "Ground, for riders", game.tables.combat.grounds))
    return onset_form(game, combat.BeginFight(), *own)


def _attack(game: SecondGame, hero: Hero, verb: str, *, escape: bool = False) -> Button:
    arms = among("weapon", "With", {item.name: item.name for item in attacks.weapons_of(game, hero)})
    action = attacks.Attack(hero=hero.id, target="", press_on=True, escape=escape)
    return attempt_offer(game, verb, action, foe_field(Fight.need(game), hero.id), arms, skill=None)


def _tasks(game: SecondGame, hero: Hero) -> list[Button]:
    fight = Fight.need(game)
    offers = []
    for key, task in game.tables.combat.tasks.items():
        if not task.stances or (fight.round and is_open_to(game, hero, key)):
            own = [skill_field(game, hero, task.skills or game.tables.skills)]
            if key == "protect-companion":
                own.append(hero_field(game, "companion", "Companion", but=hero.id, among=Fight.need(game).fighters))
            offers.append(attempt_offer(game, task.name, combat.CombatTask(hero=hero.id, task=key), *own))
    return offers


def _tending(game: SecondGame, hero: Hero) -> list[Button]:
    rules = game.tables.combat.riding
    offers = []
    for key, fighter in Fight.need(game).fighters.items():
        if fighter.saddle in ("bolted", "wounded") and not fighter.has(CombatEffect.MOUNT_NOT_CALMED):
            verb, skills = (
                ("Calm", rules.calming_skills) if fighter.saddle == "bolted" else ("Heal", rules.mending_skills)
            )
            action = riding.TendMount(hero=hero.id, owner=key)
            offers.append(attempt_offer(game, f"{verb} {fighter.mount}", action, skill_field(game, hero, skills)))
    return offers


def _hero_ways(game: SecondGame, hero: Hero) -> list[Button]:
    fight = Fight.need(game)
    fighter = fight.fighters[hero.id]
    if hero.id in fight.unready:
        return [attempt_offer(game, "Ambush", combat.AmbushRoll(hero=hero.id), skill=ambush_skill(game, hero))]
    if fighter.has(SharedEffect.DREAD):
        facing = attempt_offer(game, "Face the dread", combat.FaceDread(hero=hero.id), skill="valour")
        return [facing, *defiances(game, hero)]
    ways = [_attack(game, hero, "Attack")] if fight.enemies else []
    ways += _tasks(game, hero)
    if not fight.round and fight.volleys and game.uses(MOUNTS):
        rules = game.tables.combat.riding
        ways.append(attempt_offer(game, "Charge", riding.Charge(hero=hero.id), skill=rules.skill))
        ways.append(
            attempt_offer(
                game,
                "Meet a charge",
                riding.MeetCharge(hero=hero.id, foe=""),
                foe_field(fight, hero.id, "foe", "Foe"),
                skill=rules.avoiding_skill,
            )
        )
    if fight.round and melee.is_rearward(game, fighter):
        ways.append(doing("Escape", combat.SlipAway(hero=hero.id)))
    elif attacks.can_roll_to_escape(game, hero):
        ways.append(_attack(game, hero, "Escape", escape=True))
    if fighter.saddle == "riding":
        ways.append(doing("Dismount", riding.Dismount(hero=hero.id)))
    return [*ways, *_tending(game, hero), *song_offers(game, hero, fight), *power_ways(game, hero).values()]


def _foe_ways(game: SecondGame, foe: Foe) -> list[Button]:
    own = [toggle("hate", f"Spend 1 {foe.kind.drive} for a die", foe.kind.drive)] if foe.hate else []
    if any(riding.steed(game, hero) for hero in heroes_fighting(game)):
        own.append(toggle("mount", "At the hero's mount", "At the mount"))
    asked = foe_attack_form(game, foe, attacks.FoeAttack(foe=foe.name, target="", press_on=True), *own)
    return [asking("Attack…", asked)]


def _blow_ways(game: SecondGame, blow: Blow) -> list[Button]:
    fight = Fight.need(game)
    rules = game.tables.combat
    on_hero = blow.target in fight.fighters
    if blow.landed and on_hero:
        own = [] if blow.at_mount else [feat_field("severity", "Any wound's die")]
        verb = "Athletics" if blow.at_mount else "Protection"
        hero = game.hero(blow.target)
        ways_out = power_ways(game, hero)
        shielding = (ways_out[held.key] for held in usable_now(game, hero) if held.power.gives.takes_the_blow)
        return [attempt_offer(game, verb, blows.ProtectionRoll(hero=hero.id), *own, skill=None), *shielding]
    if blow.landed:
        return foe_protection(blow, blows.FoeProtection())
    specials = rules.foe_specials if on_hero else rules.specials
    spendings = (way for key, special in specials.items() for way in _ways_to_spend(game, blow, key, special))
    return [*spendings, *landing_offers(game, blow)]


def _ways_to_spend(game: SecondGame, blow: Blow, key: str, special: Special) -> list[Button]:
    """An icon on that special damage. One that pushes can also go against any other foe that the hero faces."""
    engaged = Fight.need(game).engaging(blow.attacker) if special.pushes else []
    others = [foe.name for foe in engaged if foe.name != blow.target]
    allowed = [foe for foe in (None, *others) if not game.refusal_of(blows.SpendIcon(on=key, foe=foe))]
    if not allowed:
        return []
    label = special.name
    if special.pushes:
        label += f" {signed(game.tables.combat.pushed_dice)}d"
    elif gain := blows.gain_of(game, blow, key):
        label += f" {signed(gain)}"
    return [doing(f"{label}: {foe}" if foe else label, blows.SpendIcon(on=key, foe=foe)) for foe in allowed]


def _buttons(game: SecondGame) -> list[Button]:
    ways = {"Wheel": riding.Wheel(), "The foes wheel": riding.Wheel(side="foes")}
    return [doing(label, action) for label, action in ways.items() if not game.refusal_of(action)]


def _last_to_throw(game: SecondGame, hero: Hero) -> str:
    usual = attacks.weapons_of(game, hero)[0]
    is_thrown = is_at_a_distance(game, hero) and not Fight.fighter_of(game, hero).has(CombatEffect.CHARGING)
    is_the_last = list(gear.carried(game.tables, hero, "close")) == [usual]
    return usual.name if is_thrown and is_the_last and usual in gear.carried(game.tables, hero, "ranged") else ""


def _remarks(game: SecondGame, hero: Hero) -> list[str]:
    fighter = Fight.need(game).fighters[hero.id]
    saddles = {
        "riding": f"on {fighter.mount}",
        "bolted": f"{fighter.mount} has bolted",
        "wounded": f"{fighter.mount} is wounded",
    }
    return [saddles.get(fighter.saddle, "")]


def _about_stance(game: SecondGame, stance: Stance) -> str:
    terms = {
        f"{signed(stance.attack_dice)}d to hit": stance.attack_dice,
        f"{signed(stance.dice_for_each_foe)}d for each foe": stance.dice_for_each_foe,
        f"foes {signed(stance.exposure)}d": stance.exposure,
        "missiles only": stance.rearward,
    }
    return ", ".join(term for term, holds in terms.items() if holds) or "no modifier"


def _shows(game: SecondGame, hero: Hero, effect: Term) -> bool:
    if effect == CombatEffect.INSPIRED:
        return is_inspired_in_the_fight(game, hero)
    return effect not in (CombatEffect.RALLIED, CombatEffect.STILL_RALLIED) or combat.rally_reaches(game, hero, effect)


_VIEWS = FightViews(
    opening=_opening,
    hero_ways=_hero_ways,
    defiances=defiances,
    foe_ways=_foe_ways,
    blow_ways=_blow_ways,
    buttons=_buttons,
    waiting=waiting,
    last_to_throw=_last_to_throw,
    remarks=_remarks,
    about_stance=_about_stance,
    ending=combat.EndFight(),
    begin_prepared=BeginPrepared,
    adversaries=AdversaryFields(
        blank=Adversary(name="", attacks=(Weapon(),)),
        keeping=lambda adversary, replaces: combat.SetAdversary(adversary=adversary, replaces=replaces),
        copying=combat.CopyAdversary(text=""),
        example="Scimitar 3 (3/16), Spear 2 (3/14, Pierce)",
        ranks={"might": "Might"},
        details={},
        rarities={"mounted": "Mounted", "charge": "Icons to avoid its charge"},
        attack={"special": "Special damage"},
    ),
    parrying=(CombatEffect.FENDING_OFF,),
    shows=_shows,
    hope_offer="Hope adds dice to the roll, and is spent before they fall.",
)


def page(game: SecondGame, closeup: Closeup | None = None) -> Page:
    return fight_page(game, _VIEWS, closeup or Closeup())


def for_players(game: SecondGame) -> Page | None:
    return page_for_players(game, _VIEWS)
