"""What still stands, in our own sentences about invented events. The model parses them, since wording is the point."""

import datetime

import polars as pl
import pytest

from themeflow.etl.parse.model import locate_model
from themeflow.etl.stage import Inputs
from themeflow.graph.story.stage import find_changes, standing
from themeflow.workspace.stages import STAGES, with_required

# Each line: the kind, the earlier article with what is overtaken in brackets, and the later one.
OVERTAKEN = """
release | Reporter Ana Tesk is still being [held] by the rebels. | The rebels freed Ana Tesk on Friday.
release | Ana Tesk remains in [custody] in Lenn. | Ana Tesk was released on Friday, her lawyer said.
release | The kidnappers say they will [kill] Ana Tesk. | Ana Tesk has been set free.
release | The rebels are [holding] four aid workers. | The four aid workers were rescued by troops on Friday.
release | Velmark is refusing to [free] the crew. | The crew returned home on Friday.
release | Ana Tesk is in [prison] in Lenn. | Ana Tesk walked free on Friday.
release | Police said Mr Vey would remain in [custody] over the weekend. | Mr Vey was released without charge on Friday.
release | The activist Lena Ostrow remains behind [bars]. | Lena Ostrow left prison on Friday.
release | Velmark will [review] its treatment of Ana Tesk, who was detained in May. | Velmark freed Ana Tesk on Friday.
verdict | Tomas Vey is [accused] of fraud. | A court cleared Tomas Vey of fraud on Friday.
verdict | Tomas Vey is on [trial] for fraud. | Tomas Vey was found guilty of fraud on Friday.
verdict | Tomas Vey [faces] up to ten years in prison. | A jury found Tomas Vey not guilty on Friday.
verdict | Tomas Vey will be [tried] for fraud in Lenn. | Prosecutors dropped all charges against Tomas Vey on Friday.
verdict | Tomas Vey is [awaiting] trial. | Tomas Vey pleaded guilty on Friday.
verdict | The jury is still [deliberating] in the trial of Tomas Vey. | The jury convicted Tomas Vey on Friday.
verdict | A verdict is [expected] on Friday in the trial of Tomas Vey. | Tomas Vey was convicted of fraud on Friday.
verdict | If convicted, Vey could [face] life in prison. | Vey was acquitted on Friday.
verdict | Tomas Vey has been [charged] with murder. | The murder charge against Tomas Vey was withdrawn on Friday.
sentence | Tomas Vey [faces] up to ten years in prison. | Tomas Vey was jailed for six years on Friday.
sentence | Tomas Vey will be [sentenced] later. | A judge sentenced Tomas Vey to six years on Friday.
death | Mayor Ilse Karvan is in critical [condition]. | Ilse Karvan died on Friday, the hospital said.
death | Ilse Karvan is being [treated] for pneumonia. | Ilse Karvan has died at the age of 81.
death | Tomas Vey is [recovering] at home. | Mourners gathered on Friday after the death of Tomas Vey.
death | Doctors said that Tomas Vey was [fighting] for his life. | Tomas Vey succumbed to his injuries on Friday.
death | A 9-year-old girl is in a [coma] after the crash. | The girl died in hospital on Friday.
recovery | Ilse Karvan remains in [hospital]. | Ilse Karvan left hospital on Friday.
discovery | The climber Piet Oren is still [missing]. | Piet Oren was found alive on Friday.
discovery | Rescuers are [searching] for Piet Oren. | The body of Piet Oren was recovered on Friday.
discovery | Twelve miners are [trapped] underground. | All twelve miners were rescued on Friday.
discovery | Three hikers have been [missing] since Sunday. | The three hikers were found safe on Friday.
discovery | There is still no [sign] of the trawler Aster. | The wreck of the trawler Aster was located on Friday.
discovery | The boy has not been [found]. | The missing boy turned up at a friend's house on Friday.
capture | The gunman is still at [large]. | Police arrested the gunman on Friday.
capture | Police are [hunting] for Tomas Vey. | Tomas Vey surrendered to police on Friday.
capture | The suspect remains on the [run]. | The suspect was taken into custody on Friday.
capture | Tomas Vey is [wanted] for the robbery. | Tomas Vey turned himself in on Friday.
reopening | The airport remains [closed]. | The airport reopened on Friday.
reopening | Ferry services are [suspended] until further notice. | Ferry services resumed on Friday.
reopening | The Orlen Bridge will stay [closed] indefinitely. | The Orlen Bridge reopened to traffic on Friday.
reopening | Schools in Lenn are [shut]. | Schools in Lenn opened again on Friday.
reopening | About 9,000 homes are still [without] power. | Power was restored to all homes on Friday.
end | The strike is [continuing]. | The union called off the strike on Friday.
end | The strike is [costing] exporters dearly. | Dockers ended their strike on Friday.
end | The fire is still [burning]. | Firefighters put out the fire on Friday.
end | A curfew remains in [force] in Lenn. | The government lifted the curfew on Friday.
end | The siege [is] now in its third day. | The siege is over, police said on Friday.
outcome | Parliament will [vote] on the budget on Friday. | Parliament voted on the budget on Friday.
outcome | Minister Rolf Ansker said that he will not [resign]. | Rolf Ansker resigned on Friday.
outcome | The storm is expected to [hit] Tessaly. | The storm hit Tessaly on Friday.
outcome | No one has [claimed] responsibility for the bombing. | A rebel group claimed responsibility for the bombing.
outcome | There was no immediate [claim] of responsibility. | The Orsay Front has claimed responsibility for the attack.
outcome | No [arrests] have been made. | Police arrested two men on Friday.
outcome | Police have not [identified] the victim. | Police identified the victim as Piet Oren on Friday.
outcome | The summit will be [held] in Lenn. | The summit was cancelled on Friday.
outcome | The cause of the fire is not yet [known]. | The fire was caused by a faulty heater, investigators said.
outcome | Norvane Hydro plans to [sell] its Lenn plant. | Norvane Hydro sold its Lenn plant on Friday.
outcome | The rocket is due to [launch] on Friday. | The rocket lifted off on Friday.
outcome | Forecasters say the river could [burst] its banks. | The river burst its banks on Friday.
outcome | The president has vowed to [veto] the bill. | The president signed the bill on Friday.
outcome | Rolf Ansker is refusing to [step] down. | Rolf Ansker resigned on Friday.
outcome | The company has ruled out layoffs and will not [cut] jobs. | The company cut 400 jobs on Friday.
outcome | No group has [claimed] the attack. | The Orsay Front claimed the attack on Friday.
figure | A bomb exploded in Lenn. There was no word of [casualties]. | The bomb in Lenn killed 14 people.
figure | A train derailed near Lenn. No one was [hurt]. | Nine people were injured when the train derailed near Lenn.
figure | The leak exposed [4,000] accounts. | The leak exposed 90,000 accounts, the bank said.
figure | The spill covered [300] hectares. | The spill covered 120 hectares, officials said.
correction | The outage lasted [47] minutes. | The site was down for 63 minutes, not 47.
correction | The crash was [caused] by ice on the wings. | Investigators have ruled out ice.
correction | Officials [blamed] the fire on a gas leak. | The fire was not caused by a gas leak, investigators said.
correction | The blackout [was] due to a cyberattack. | The real cause of the blackout was a fallen tree.
correction | The blackout was [caused] by a cyberattack. | The blackout was caused by a fallen tree, not a cyberattack.
correction | A missile [hit] the village. | A missile did not hit the village, investigators said.
correction | The driver was [drunk], police said. | Police said on Friday that the driver was not drunk.
correction | The suspect [fired] a gun, police said. | Police admitted on Friday that the suspect never fired a gun.
correction | Ilse Karvan has [resigned]. | The paper retracted its report that Ilse Karvan had resigned.
correction | Ilse Karvan has [died], state radio said. | Ilse Karvan is alive, her doctors said on Friday.
correction | No data was [stolen], the bank said. | Customer data was stolen, the bank admitted on Friday.
correction | The remains [are] those of Piet Oren. | Tests showed that the remains are not those of Piet Oren.
correction | The oil [came] from the tanker Aster. | The oil did not come from the tanker Aster, tests showed.
correction | The quake measured [6.8], the survey said. | The quake measured 6.1, not 6.8, the survey said.
correction | The victim was [34] years old. | The victim was 43 years old, not 34 as police first said.
correction | Police said the man was [armed]. | Police now say the man was unarmed.
correction | The outage was [caused] by a router fault. | Correction: the outage was caused by an expired certificate.
correction | Passwords were not [exposed], the company said. | The company now says that passwords were exposed.
correction | The bill came to [900] crates. | Customs corrected its count from 900 crates to 650.
"""
# The earlier article is still true.
STANDING = """
Police arrested Ana Tesk in Lenn. | Ana Tesk was released on Friday.
Ana Tesk is still being held. | Piet Oren was released on Friday.
Ana Tesk is still being held. | Her family demanded on Friday that the rebels release Ana Tesk.
Ana Tesk is still being held. | The rebels denied that they had released Ana Tesk.
Ana Tesk is still being held. | Ana Tesk released a statement on Friday.
The nine sailors are still being held. | Two sailors were released on Friday.
Tomas Vey is accused of fraud. | Tomas Vey said that he is innocent.
Tomas Vey is accused of fraud. | Tomas Vey pleaded not guilty on Friday.
Tomas Vey is accused of fraud. | Tomas Vey was convicted in 2019 of speeding.
Ilse Karvan is in a coma. | Ilse Karvan is dead, one report said. Her doctors said that Ilse Karvan is not dead.
Ilse Karvan is in a coma. | Doctors fear the death of Ilse Karvan.
The Orlen airport remains closed. | The Lenn airport reopened on Friday.
Tomas Vey was shot in the leg. | Police said that Tomas Vey was not shot in the back.
The index rose 12 points on Monday. | The index rose 30 points on Friday.
A bomb exploded in Lenn. There was no word of casualties. | A flood in Tessaly killed 14 people.
The army shelled the village. | The army said that it did not shell the village.
Parliament will vote on the budget next year. | Parliament voted on the budget on Friday.
Tomas Vey was jailed for six years on Monday. | Tomas Vey was jailed for six years, the court confirmed.
The bridge was closed on Monday. | The bridge reopened on Friday.
The storm caused floods in Lenn. | The storm caused landslides in Orsay.
Heavy rain caused the collapse. | A jammed gate caused the collapse, the inquiry said.
Tomas Vey will stand trial for fraud. | Piet Vey was acquitted on Friday.
The first suspect is still at large. | Police arrested the second suspect on Friday.
Ana Tesk will visit Lenn. | Ana Tesk visited Orsay on Friday.
Police arrested 20 people. | Police did not arrest the organiser.
The company employs 400 people. | The company does not employ children.
The talks will resume next month. | The talks ended on Friday.
Ana Tesk will sign the bill. | Lawmakers approved the bill on Friday.
Tomas Vey was writing a book when the war came. | Tomas Vey died on Friday.
He saved 100 lives. | The regime took 50, if not 100, lives.
Orsay will evacuate the Israelis who wish to leave. | At least 23 Israelis were killed on Friday.
One house was damaged. | Piet Oren, whose house was undamaged, thanked the crews.
"""
DISPUTED = """
The army shelled the village, residents said. | The army denied that it had shelled the village.
Prosecutors say that Tomas Vey took the money. | Tomas Vey denied taking the money.
Ilse Karvan has resigned, state radio said. | Ilse Karvan has not resigned, her spokesman said.
"""
MONDAY, FRIDAY = datetime.date(2031, 6, 2), datetime.date(2031, 6, 6)


def cases(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


def analysed(*texts, dates=(MONDAY, FRIDAY), stages=("stances", "figures", "identities")):
    ids = [f"d{n}" for n in range(len(texts))]
    schema = {"document_id": pl.String, "date": pl.Date, "text": pl.String}
    documents = pl.DataFrame([ids, dates, texts], schema, orient="col")
    headings = documents.select("document_id", title=pl.lit(None, pl.String), url=pl.lit(None, pl.String))
    inputs = Inputs({"documents": documents, "headings": headings}, locate_model(None))
    for stage in with_required(stages):
        inputs.frames.update(stage.run(inputs))
    return inputs


def overtaken(*texts, **options):
    changes = [change for change in find_changes(analysed(*texts, **options)) if change.overtaken]
    return {(c.kind, c.earlier.sentence.text[c.earlier.start : c.earlier.end]) for c in changes}


@pytest.mark.parametrize(("kind", "earlier", "later"), cases(OVERTAKEN))
def test_a_later_article_overtakes(kind, earlier, later):
    word = earlier.partition("[")[2].partition("]")[0]
    assert (kind, word) in overtaken(earlier.replace("[", "").replace("]", ""), later)


@pytest.mark.parametrize(("earlier", "later"), cases(STANDING))
def test_what_is_still_true_stands(earlier, later):
    assert not overtaken(earlier, later)


@pytest.mark.parametrize(("claim", "denial"), cases(DISPUTED))
def test_a_party_s_denial_only_disputes(claim, denial):
    [change] = find_changes(analysed(claim, denial))
    assert (change.relation, change.later.sentence.text, change.overtaken) == ("disputes", denial, False)


def test_a_release_before_the_detention_ends_nothing():
    assert not overtaken("Ana Tesk was released on Monday.", "Ana Tesk is being held again.")


def test_logic_orders_articles_without_dates_but_cannot_order_two_numbers():
    undated = {"dates": (None, None)}
    assert overtaken("Ana Tesk was freed.", "Ana Tesk is being held.", **undated) == {("release", "held")}
    assert not overtaken("The spill covered 300 hectares.", "The spill covered 120 hectares.", **undated)


def test_a_count_of_the_missing_falls_with_the_toll_that_it_was_given_with():
    earlier = "A flood in Lenn killed five people on Monday. Nine residents were missing."
    assert ("figure", "Nine") in overtaken(earlier, "The death toll from the flood in Lenn has risen to 11.")
    assert not overtaken(earlier, "The flood in Lenn killed five people, and closed two roads.")


def test_the_tables_say_which_change_stands_and_what_has_lapsed():
    texts = (
        "Ana Tesk was arrested on Monday. The council will meet on Tuesday. A flood in Lenn killed 12 people.",
        "Ana Tesk was released on Friday. The flood in Lenn has killed 19 people.",
    )
    found = standing(analysed(*texts, stages=STAGES["standing"].requires))
    changes = found["theme_changes"].select("kind", "sentence_id", "earlier_sentence_id", "stands")
    assert changes.rows() == [("release", "d1-0", "d0-0", True), ("figure", "d1-1", "d0-2", True)]
    assert found["overtaken"].select("sentence_id", "relation", "by_sentence_id").rows() == [
        ("d0-1", "lapsed", None),
        ("d0-2", "supersedes", "d1-1"),
    ]
