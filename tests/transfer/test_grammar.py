"""The generator, with the real parser. The expected sentences are model-written."""

import pytest

from inference.sentences.transfer.rules import DEFAULT_RULES, read_rules
from tests.transfer.words import needs_parser, shared_translator, translate

pytestmark = needs_parser


def table(text):
    return [[cell.strip() for cell in line.split("|")] for line in text.strip().splitlines()]


def clauses(english):
    return translate(english).explanation["sentences"][0]["clauses"]


PAPER = {
    "Dr.I.Usman is a researcher": ("डॉक्टर आई. उस्मान एक शोधकर्ता है", "ڈاکٹر آئی. عثمان ایک محقق ہے", "S Sc V"),
    "Has the bell rung?": ("क्या घंटी बजी है?", "کیا گھنٹی بجی ہے؟", "Q S V"),
    "The boy hadn’t lost his pen.": ("लड़के ने अपनी क़लम नहीं खोई थी।", "لڑکے نے اپنی قلم نہیں کھوئی تھی۔", "S O Neg V"),
    "Why does he not want to go to watch the movie?": (
        "वह फ़िल्म देखने क्यों नहीं जाना चाहता?",
        "وہ فلم دیکھنے کیوں نہیں جانا چاہتا؟",
        "S O In2 Wh Neg In V",
    ),
    "I lent my pen to my friend.": (
        "मैंने अपनी क़लम अपने दोस्त को उधार दी।",
        "میں نے اپنی قلم اپنے دوست کو ادھار دی۔",
        "S O PO p Vn V",
    ),
    "I lent my book to a friend.": (
        "मैंने अपनी किताब एक दोस्त को उधार दी।",
        "میں نے اپنی کتاب ایک دوست کو ادھار دی۔",
        "S O PO p Vn V",
    ),
}

STRUCTURES = table("""
    SV | The girls are running. | लड़कियाँ दौड़ रही हैं।
    SVSc | The rooms are big. | कमरे बड़े हैं।
    SVO | The boys read the books. | लड़कों ने किताबें पढ़ीं।
    SVG | She likes swimming. | उसे तैरना पसंद है।
    SVGO | She likes reading books. | उसे किताबें पढ़नी पसंद हैं।
    SVIoO | The teacher gave the girl a pen. | उस्ताद ने लड़की को एक क़लम दी।
    SVIn | We want to sleep. | हम सोना चाहते हैं।
    SVInIn | He wants to learn to swim. | वह तैरना सीखना चाहता है।
    SVInO | She tried to open the door. | उसने दरवाज़ा खोलने की कोशिश की।
    SVpPO | They came from the village. | वे गाँव से आए।
    SVpPOpPO | She went to the city by train. | वह रेल से शहर गई।
    SVpPOpPOpPO | He went from the village to the city with his sister. | वह अपनी बहन के साथ गाँव से शहर गया।
    SVOpPO | I put the book on the table. | मैंने किताब मेज़ पर रखी।
    SVOpPOpPO | She sent a letter to her friend from the city. | उसने शहर से अपने दोस्त को एक ख़त भेजा।
    SVOpPOpPOpPO | She sent a letter to him from the city by train. | उसने रेल से शहर से उसे एक ख़त भेजा।
""")
STRUCTURES_IN_URDU = table("""
    لڑکیاں دوڑ رہی ہیں۔ | کمرے بڑے ہیں۔ | لڑکوں نے کتابیں پڑھیں۔ | اسے تیرنا پسند ہے۔ | اسے کتابیں پڑھنی پسند ہیں۔
    استاد نے لڑکی کو ایک قلم دی۔ | ہم سونا چاہتے ہیں۔ | وہ تیرنا سیکھنا چاہتا ہے۔ | اس نے دروازہ کھولنے کی کوشش کی۔
    وہ گاؤں سے آئے۔ | وہ ریل سے شہر گئی۔ | وہ اپنی بہن کے ساتھ گاؤں سے شہر گیا۔ | میں نے کتاب میز پر رکھی۔
    اس نے شہر سے اپنے دوست کو ایک خط بھیجا۔ | اس نے ریل سے شہر سے اسے ایک خط بھیجا۔
""")

TENSES = table("""
    present indefinite active | She writes a letter. | वह एक ख़त लिखती है। | وہ ایک خط لکھتی ہے۔
    present continuous active | She is writing a letter. | वह एक ख़त लिख रही है। | وہ ایک خط لکھ رہی ہے۔
    present perfect active | She's written a letter. | उसने एक ख़त लिखा है। | اس نے ایک خط لکھا ہے۔
    present perfect-continuous active | She has been writing. | वह लिखती रही है। | وہ لکھتی رہی ہے۔
    past indefinite active | She wrote a letter. | उसने एक ख़त लिखा। | اس نے ایک خط لکھا۔
    past continuous active | She was writing a letter. | वह एक ख़त लिख रही थी। | وہ ایک خط لکھ رہی تھی۔
    past perfect active | She'd written a letter. | उसने एक ख़त लिखा था। | اس نے ایک خط لکھا تھا۔
    past perfect-continuous active | She had been writing. | वह लिखती रही थी। | وہ لکھتی رہی تھی۔
    future indefinite active | She'll write a letter. | वह एक ख़त लिखेगी। | وہ ایک خط لکھے گی۔
    future continuous active | She will be writing a letter. | वह एक ख़त लिख रही होगी। | وہ ایک خط لکھ رہی ہو گی۔
    future perfect active | She will have written a letter. | उसने एक ख़त लिखा होगा। | اس نے ایک خط لکھا ہو گا۔
    future perfect-continuous active | She will have been writing. | वह लिखती रही होगी। | وہ لکھتی رہی ہو گی۔
    present indefinite passive | The book is written. | किताब लिखी जाती है। | کتاب لکھی جاتی ہے۔
    present continuous passive | The book is being written. | किताब लिखी जा रही है। | کتاب لکھی جا رہی ہے۔
    present perfect passive | The book has been written. | किताब लिखी गई है। | کتاب لکھی گئی ہے۔
    past indefinite passive | The books were written by her. | किताबें उसके द्वारा लिखी गईं। | کتابیں اس کے ذریعے لکھی گئیں۔
    past continuous passive | The book was being written. | किताब लिखी जा रही थी। | کتاب لکھی جا رہی تھی۔
    past perfect passive | The book had been written. | किताब लिखी गई थी। | کتاب لکھی گئی تھی۔
    future indefinite passive | The book will be written. | किताब लिखी जाएगी। | کتاب لکھی جائے گی۔
    future perfect passive | The book will have been written. | किताब लिखी गई होगी। | کتاب لکھی گئی ہو گی۔
""")

NEGATIONS_AND_QUESTIONS = table("""
    statement negative | She doesn't drink tea. | वह चाय नहीं पीती। | وہ چائے نہیں پیتی۔
    statement negative | The letter wasn't written. | ख़त नहीं लिखा गया। | خط نہیں لکھا گیا۔
    statement negative | I never drink tea. | मैं कभी चाय नहीं पीता। | میں کبھی چائے نہیں پیتا۔
    statement negative | Nobody came. | कोई नहीं आया। | کوئی نہیں آیا۔
    statement affirmative | You came, didn't you? | तुम आए, है ना? | آپ آئے، ہے نا؟
    imperative negative | Don't open the door. | दरवाज़ा मत खोलो। | دروازہ مت کھولیے۔
    imperative affirmative | Please give me the book. | मुझे किताब दीजिए। | مجھے کتاب دیجیے۔
    yes-no negative | Won't you come? | क्या तुम नहीं आओगे? | کیا آپ نہیں آئیں گے؟
    yes-no negative | Didn't they buy the books? | क्या उन्होंने किताबें नहीं ख़रीदीं? | کیا انہوں نے کتابیں نہیں خریدیں؟
    yes-no passive | Was the letter written by her? | क्या ख़त उसके द्वारा लिखा गया? | کیا خط اس کے ذریعے لکھا گیا؟
    wh affirmative | Who wrote the letter? | किसने ख़त लिखा? | کس نے خط لکھا؟
    wh affirmative | What did you buy? | तुमने क्या ख़रीदा? | آپ نے کیا خریدا؟
    wh affirmative | Where is the big room? | बड़ा कमरा कहाँ है? | بڑا کمرہ کہاں ہے؟
    wh affirmative | When will the girls come? | लड़कियाँ कब आएंगी? | لڑکیاں کب آئیں گی؟
    wh affirmative | How many books did she buy? | उसने कितनी किताबें ख़रीदीं? | اس نے کتنی کتابیں خریدیں؟
""")

CASE_AND_AGREEMENT = table("""
    The girl saw the dog. | लड़की ने कुत्ते को देखा। | لڑکی نے کتے کو دیکھا۔
    She brought the books. | वह किताबें लाई। | وہ کتابیں لائی۔
    I met the teacher. | मैं उस्ताद से मिला। | میں استاد سے ملا۔
    He helped his sister. | उसने अपनी बहन की मदद की। | اس نے اپنی بہن کی مدد کی۔
    I am waiting for you. | मैं तुम्हारा इंतज़ार कर रहा हूँ। | میں آپ کا انتظار کر رہا ہوں۔
    The boys slept in the big rooms. | लड़के बड़े कमरों में सो गए। | لڑکے بڑے کمروں میں سو گئے۔
    I have two sisters. | मेरी दो बहनें हैं। | میری دو بہنیں ہیں۔
    I have a new pen. | मेरे पास एक नई क़लम है। | میرے پاس ایک نئی قلم ہے۔
    There is a book on the table. | मेज़ पर एक किताब है। | میز پر ایک کتاب ہے۔
    The door opened. | दरवाज़ा खुल गया। | دروازہ کھل گیا۔
    I bought ice cream. | मैंने क़ुल्फ़ी ख़रीदी। | میں نے قلفی خریدی۔
    She can swim. | वह तैर सकती है। | وہ تیر سکتی ہے۔
    You should read this book. | तुम्हें यह किताब पढ़नी चाहिए। | آپ کو یہ کتاب پڑھنی چاہیے۔
    I had to buy a pen. | मुझे एक क़लम ख़रीदनी पड़ी। | مجھے ایک قلم خریدنی پڑی۔
    He tried not to sleep. | उसने न सोने की कोशिश की। | اس نے نہ سونے کی کوشش کی۔
    Let's go. | चलो जाते हैं। | چلو جاتے ہیں۔
""")

CLAUSES = table("""
    She said that she would come. | उसने कहा कि वह आएगी। | اس نے کہا کہ وہ آئے گی۔
    I will go if you come. | अगर तुम आओगे तो मैं जाऊँगा। | اگر آپ آئیں گے تو میں جاؤں گا۔
    The boy who came is my friend. | वह लड़का मेरा दोस्त है जो आया। | وہ لڑکا میرا دوست ہے جو آیا۔
    She came and drank tea. | वह आई और चाय पी। | وہ آئی اور چائے پی۔
""")


def in_both(english):
    return [translate(english, language).text for language in ("hin", "urd")]


@pytest.mark.parametrize("english", PAPER)
def test_the_papers_examples(english):
    hindi, urdu, order = PAPER[english]
    assert in_both(english) == [hindi, urdu]
    assert [part["name"] for part in clauses(english)[0]["parts"]] == order.split()


@pytest.mark.parametrize("number", range(15), ids=[row[0] for row in STRUCTURES])
def test_each_of_the_papers_structures_has_a_rule(number):
    structure, english, hindi = STRUCTURES[number]
    assert in_both(english) == [hindi, [cell for row in STRUCTURES_IN_URDU for cell in row][number]]
    (clause,) = clauses(english)
    assert clause["structure"] == clause["rule"].split()[0] == structure


def test_negation_and_questions_compose_with_every_structure():
    rules = read_rules(DEFAULT_RULES)
    for structure, *_ in STRUCTURES:
        plain = list(rules.rule_for(structure, ()).order)
        assert rules.completed(plain, ["Neg", "Q"], ())[0] == ["Q", *plain[:-1], "Neg", "V"]
        assert rules.completed(plain, ["Neg", "Wh"], ())[0] == [*plain[:-1], "Wh", "Neg", "V"]


@pytest.mark.parametrize("row", TENSES + NEGATIONS_AND_QUESTIONS, ids=lambda row: row[1])
def test_tense_voice_type_and_polarity(row):
    features, english, *expected = row
    assert in_both(english) == expected
    assert set(features.split()) <= set(clauses(english)[0]["features"])


@pytest.mark.parametrize("row", CASE_AND_AGREEMENT, ids=lambda row: row[0])
def test_case_and_agreement(row):
    assert in_both(row[0]) == row[1:]
    assert translate(row[0]).explanation["method"] == "grammar"


@pytest.mark.parametrize("row", CLAUSES, ids=lambda row: row[0])
def test_several_clauses_are_translated_one_by_one_and_say_so(row):
    assert in_both(row[0]) == row[1:]
    assert translate(row[0]).explanation["method"] == "clauses"


def test_the_network_orders_a_structure_that_no_rule_lists():
    english = "She told the boys to write letters with a pen."
    (clause,) = clauses(english)
    assert (clause["structure"], clause["rule"]) == ("SVIoInOpPO", None)
    order = " ".join(part["name"] for part in clause["parts"])
    assert order.startswith("S ") and order.endswith("In V") and "PO p" in order


@pytest.mark.parametrize(
    ("language", "expected"),
    [("hin", "laṛke ne apnī qalam nahīn khoī thī."), ("urd", "laṛke ne apnī qalam nahīn khoī thī.")],
)
def test_romanised(language, expected):
    (line,) = shared_translator(language).using(romanised=True).translate(["The boy hadn't lost his pen."])
    assert line.text == expected
