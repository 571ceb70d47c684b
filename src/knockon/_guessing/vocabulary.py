"""The words that head columns, in lower case and without accents. Each is only a sign, so none need be complete."""

import re
import unicodedata

# Whole headings, as `name_key` gives them, that are as good as a declaration.
SOURCE_NAMES = ("source", "from", "src", "sourceid", "fromid", "fromnodeid", "fromnode", "sourcenode", "sender")
TARGET_NAMES = ("target", "to", "dst", "targetid", "toid", "tonodeid", "tonode", "targetnode", "receiver")
WEIGHT_NAMES = ("weight", "weights", "value", "strength", "influence", "w", "peso")
TIME_NAMES = ("time", "t", "timestamp", "ts", "date", "datetime", "contacttime", "unixtime", "createdat")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SOURCE_WORDS = _words("""
    source from src sender origin orig ego follower caller payer giver citing tail exporter reporter lender seller
    upstream regulator bait predator infector parent winner home departure dep author
    respondent u i
    origen fuente desde de remitente emisor local quelle von absender start heim abflug expediteur origine depart
    emetteur domicile origem remetente mandante mittente da partenza van bron afzender od nadawca fran avsandare""")
TARGET_WORDS = _words("""
    target to dst tgt dest destination receiver recipient alter followee followed callee payee taker cited head
    importer downstream partner borrower buyer prey infectee child loser away visitor arrival arr beneficiary called
    v j destino hacia para destinatario receptor visitante ziel nach an empfanger gast ankunft destinataire cible
    vers arrivee exterieur recepteur alvo destinazione arrivo naar doel ontvanger do odbiorca till mottagare""")
# These head those whom a row's own person names.
NOMINEE = re.compile(
    r"friend|^named$|nomin|^advi[cs]|choice|neighbo|^peers?$|^knows$|mention|buddy|^pals?$|adjacent"
    r"|^amig|^amie?s?$|^amic[oai]$|freund|vriend|^wahl$|^choix$|eleccion|escolha"
    r"|vecin|voisin|nachbar|vizinh|companer"
)
WHO_WORDS = _words("who whom quien quienes quem qui wer wen wem chi")  # in a question of a form
NODE_WORDS = _words("""
    actor airport ancestor account boss case character child city code company country downstream employee gene id
    item label leaf manager member name node object page paper participant person player protein pupil region seed
    state station student subject team user vertex who whom nombre alumno alumna estudiante persona usuario nodo
    pais jugador equipo codigo schuler schulerin knoten nutzer benutzer spieler land wer wen nom eleve personne
    utilisateur noeud joueur equipe pays nome aluno pessoa utente alunno naam leerling persoon""")
# These head what is known of an edge or of one of its ends.
DETAIL_WORDS = _words("""
    line no nr seq
    age amount category class comment count date datetime day department distance duration gender grade group hour
    index kind lat latitude layer length level lon longitude month n note onset price rating relation room round row
    score sex sign status step strength t terminus text time timestamp total ts type value w wave week weight year
    cost dept fee minutes points position qty quantity rank rate size threshold ano cantidad clase curso dia
    duracion edad fecha grupo hora importe mes peso sexo tipo valor anzahl art betrag datum dauer geschlecht gewicht
    jahr klasse typ uhrzeit wert zeit zeitstempel annee classe duree heure horodateur montant poids sexe valeur data
    idade quantidade turma""")
_OTHER_WORDS = _words("col column contact edge end first left num number right second")
_HEADING_WORDS = SOURCE_WORDS | TARGET_WORDS | NODE_WORDS | DETAIL_WORDS | _OTHER_WORDS


def without_accents(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))


def heading_words(heading: str) -> tuple[str, ...]:
    """Split a heading into words and numbers.

    >>> heading_words("fromNodeID2"), heading_words("Empfänger_Nr.")
    (('from', 'node', 'id', '2'), ('empfanger', 'nr'))
    """
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\W\d_]+", without_accents(heading))
    return tuple(word.lower() for word in words)


def is_heading_word(word: str) -> bool:
    return word in _HEADING_WORDS or word.removesuffix("s") in _HEADING_WORDS or bool(NOMINEE.search(word))
