import{signedOutCard as B}from"./main.js";import{leaveWhenOut as C}from"./main.js";import{banner as y,heading as G}from"./main.js";import{seasonName as I,seasonPath as M,seasonRoute as U,seasonTable as V}from"./leaderboards.js";import{href as Y}from"./main.js";import{within as k}from"./main.js";import{count as S,longDate as T}from"./main.js";import{button as q,field as L,html as h,link as x,panel as z,render as F,select as P,switcher as H}from"./main.js";import{complain as J}from"./main.js";import{setTitle as K}from"./main.js";import{connection as Q}from"./main.js";import{get as X,getVariants as Z}from"./main.js";import{followTable as oo}from"./leaderboards.js";async function no({root:n,path:s,signal:t}){let[l,{clubs:a}]=await Promise.all([Z(),X("clubs",t)]),d=new URLSearchParams(location.search),r={season:s[1]??"week",variant:d.get("variant"),club:d.get("club"),bots:d.get("bots")==="true"},u=k(t),v=()=>oo("season",r,U,O,u.signal);function c(o){r={...r,...o},history.replaceState(history.state,"",Y(M(r))),u.abort(),u=k(t),v().catch(J)}let b=[["","All games"],["featured","Deals of the day"]];for(let{id:o,name:i}of Object.values(l))b.push([o,i]);let f=[["","Everyone"]];for(let{id:o,name:i}of a)f.push([o,i]);f.push(["bots","Bots"]);let E=o=>c({bots:o==="bots",club:o!=="bots"&&o||null});function O(o,i){let{previous:R,next:W,finished:A}=o,[w,D]=[I(o.season),o.season.includes("W")];K(w);let g=`${T(o.first_day,{day:"numeric",month:"long"})} to ${T(o.last_day)}`,$=(e,j,p)=>q(e,()=>p&&c({season:p}),{icon:j,class:"icon-only",disabled:!p}),N=h`<div class="actions">
      ${$("Earlier season","back",R)}${$("Later season","forward",W)}
    </div>`,_=H({week:"Week",month:"Month"},D?"week":"month",e=>c({season:e})),m=a.find(({id:e})=>e===o.club);F(h`<div class="page">
        ${G(m?["Season · ",x(`/club/${m.id}`,h`<bdi>${m.name}</bdi>`)]:"Season",w,A?`${g} · finished`:g,N)}
        <div class="columns">
          <div class="aside">
            ${to(o)}
            <div class="panel choices">
              ${L("Games",P("variant",b,o.variant??"",e=>c({variant:e||null})))}
              ${L("Among",P("among",f,o.club??(o.bots?"bots":""),E))}
            </div>
          </div>
          <div>${z("Table",_,V(o,l,i,m?.name))}</div>
        </div>
      </div>`,n)}await v(),C(()=>r.club,t)}function to({you:n,total:s,finished:t,bots:l}){let a=t?null:x("/daily","Today's deal","button gold");return n?y(`You ${t?"came":"are"} ${eo(n.rank)} of ${s.toLocaleString("en")}`,`${S(n.points,"point")} in ${S(n.days,"day")}.`,a):t||l!==(Q.player?.bot??!1)?null:B()??y("No points yet","End a daily, won or not, to enter the season.",a)}function eo(n){let s={one:"st",two:"nd",few:"rd"};return n.toLocaleString("en")+(s[new Intl.PluralRules("en",{type:"ordinal"}).select(n)]??"th")}export{no as show};
